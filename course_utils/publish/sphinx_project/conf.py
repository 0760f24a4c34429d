"""Sphinx's settings for the site. Nothing here may load from another host."""

from course_utils import __version__

release = __version__
copyright = "The faircourse maintainers. Text CC BY 4.0, code MIT"
language = "en"

extensions = ["myst_nb", "course_utils.publish.sphinx_extension"]
nb_execution_mode = "off"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_dmath_allow_space = False  # "$5 or $6" is money
myst_heading_anchors = 4
suppress_warnings = ["myst.header"]  # a lecturer's notebook may skip a level
smartquotes = False  # it would turn --flags into dashes

html_theme = "furo"
html_math_renderer = "mathml"
html_copy_source = False
templates_path = ["templates"]
html_additional_pages = {"search": "finder.html"}
html_use_index = False
html_static_path = ["static"]
html_css_files = ["site.css"]
html_js_files = ["site.js"]
html_favicon = "static/icon.svg"
pygments_style = "a11y-high-contrast-light"
pygments_dark_style = "a11y-high-contrast-dark"
