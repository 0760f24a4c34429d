"""A browser tab that notes what no page of the course may do."""

import os
from pathlib import Path
from urllib.parse import urlsplit

ON_THIS_MACHINE = ("127.0.0.1", "localhost", None)


class Tab:
    """`faults` collects console errors, and requests that would leave the machine."""

    def __init__(self, context):
        self.faults = []
        context.route(
            lambda url: urlsplit(url).hostname not in ON_THIS_MACHINE, self._refuse
        )
        context.on("console", self._heard)
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.page = context.new_page()

    def _refuse(self, route):
        self.faults.append(f"request to {route.request.url}")
        route.abort()

    def _heard(self, message):
        if message.type == "error":
            self.faults.append(f"{message.text} ({message.location['url']})")

    def inaccessible(self):
        """axe-core's serious and critical findings on the open page."""
        from axe_playwright_python.sync_playwright import Axe

        return [
            f"{rule['id']}: {node['html'][:150]} {node['failureSummary']}"
            for rule in Axe().run(self.page).response["violations"]
            for node in rule["nodes"]
            if node["impact"] in ("serious", "critical")
        ]

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")

    def keep_picture(self, name, **options):
        """Set FAIRCOURSE_SCREENSHOTS to a folder to see what the tests saw."""
        if folder := os.environ.get("FAIRCOURSE_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), **options)
