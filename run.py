"""Set up the course's own environment when needed, then run `faircourse`.

python run.py             open the course in JupyterLab
python run.py ARGS        run `faircourse ARGS`; --help lists the commands
python run.py test [...]  install every extra and run the tests; the rest goes to pytest
python run.py --repair    build the environment afresh; your work is not in it

`publish` and the fetching of a model first install the extra that they need.
Only the standard library is used, in syntax that an old Python can still refuse.
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "constraints.txt"
# Written last, so that a set-up that was interrupted runs again.
STAMP = VENV / "faircourse-ready"
TORCH_FOR_CPU = "https://download.pytorch.org/whl/cpu"
# On a Python newer than their pins, a newer wheel beats an hour of compiling.
SLOW_TO_BUILD = "numpy,scipy,pandas,scikit-learn,pyarrow,matplotlib"
OLDEST_PYTHON = (3, 11)


def say(message: str) -> None:
    """Standard output belongs to the command, which may be printing JSON."""
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return (
            subprocess.call(list(map(str, command)), stdout=output, stderr=output) == 0
        )
    except OSError:
        return False


def pip_install(*arguments: object, quiet: bool = False) -> bool:
    install = ["install", "--prefer-binary", "--disable-pip-version-check"]
    return succeeds(PYTHON, "-m", "pip", *install, *arguments, quiet=quiet)


def why_not_installed(*index: str) -> str:
    """Tell a lost connection from a missing build, by asking for a tiny package."""
    fresh = ["--dry-run", "--ignore-installed", "--no-cache-dir", "--retries", "1"]
    if not pip_install(*fresh, *index, "--no-deps", "filelock", quiet=True):
        return (
            "pip cannot reach the package index. If it speaks of a certificate, set "
            "PIP_CERT to your network's; otherwise check your connection. Then run "
            "this again: it carries on where it stopped."
        )
    return (
        "The package index answers, so the likely cause is a package with no wheel for "
        f"this platform ({sysconfig.get_platform()}, Python {sys.version.split()[0]}). "
        "On Windows on Arm, use an x64 Python. On an Intel Mac, see docs/setup.md for "
        "conda, or use Colab or Binder."
    )


def recipe() -> str:
    """Changes when the dependencies do, or when the folder is moved."""
    files = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes()
    return hashlib.sha256(files + os.fsencode(ROOT)).hexdigest()


def installed() -> "set[str]":
    """The extras that are set up, and "core" if the course itself is."""
    done = STAMP.read_text().split() if STAMP.is_file() and PYTHON.exists() else []
    return set(done[1:]) if recipe() in done else set()


def needed(arguments: "list[str]") -> "set[str]":
    if arguments[:1] == ["test"]:
        return {"core", "dev", "teach", "federated", "deep"}
    if arguments[:1] == ["publish"] and arguments[1:2] != ["colab"]:
        return {"core", "teach"}
    if arguments[:2] == ["data", "fetch"] and {"bert", "language"} & {*arguments[2:3]}:
        return {"core", "deep"}
    return {"core"}


def create_environment() -> None:
    if succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        return
    STAMP.unlink(missing_ok=True)
    if not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        raise OSError(
            f"Python could not create {VENV}. Check that you may write there; "
            "on Debian or Ubuntu, install the package python3-venv."
        )


def discard_half_installed() -> None:
    """Make pip redo a package that it was unpacking when it was stopped."""
    for info in VENV.glob("[Ll]ib/**/site-packages/*.dist-info"):
        if not (info / "INSTALLER").exists() or not (info / "RECORD").exists():
            shutil.rmtree(info)


def install_torch() -> bool:
    """PyPI's Linux build brings gigabytes of GPU libraries; get the CPU build."""
    torch = ["--no-deps", "--constraint", PINS, "torch"]
    if sys.platform != "linux":
        return pip_install(*torch)
    at_hand = pip_install("--no-index", *torch, quiet=True)
    return at_hand or pip_install("--index-url", TORCH_FOR_CPU, *torch)


def install_course(extras: str) -> None:
    target = ["--editable", f"{ROOT}{extras}"]
    if not pip_install("--constraint", PINS, "--only-binary", SLOW_TO_BUILD, *target):
        say("The tested versions did not install. Trying the newest that fit.")
        if not pip_install(*target):
            raise OSError(
                f"The packages did not install; see above. {why_not_installed()}"
            )
    # Python 3.11 reads this file in the locale's encoding, which garbles accents
    # on Windows. A relative path has none.
    for link in VENV.glob("[Ll]ib/**/site-packages/*faircourse*.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n")


def set_up(parts: "set[str]") -> None:
    say("Setting up. This needs the internet and takes a few minutes, once.")
    create_environment()
    discard_half_installed()
    if "deep" in parts and not install_torch():
        if "dev" not in parts or os.environ.get("CI"):
            index = ["--index-url", TORCH_FOR_CPU] if sys.platform == "linux" else []
            raise OSError(f"PyTorch did not install. {why_not_installed(*index)}")
        say("Skipped: PyTorch, and the tests that need it.")
        parts = parts - {"deep"}
    extras = ",".join(sorted(parts - {"core"}))
    install_course(f"[{extras}]" if extras else "")
    STAMP.write_text("\n".join([recipe(), *sorted(installed() | parts)]))


def hand_over(*arguments: str) -> int:
    command = [str(PYTHON), *arguments]
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is the command's to handle
    return subprocess.call(command)


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        say(f"The course needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
        say("Install one from https://www.python.org/downloads/ and run this with it.")
        return 2
    command = arguments[0] if arguments else "start"
    try:
        if command == "--repair" and VENV.exists():
            shutil.rmtree(VENV)
        if needed(arguments) - installed():
            set_up(needed(arguments))
    except KeyboardInterrupt:
        say("\nStopped. Run this again to carry on.")
        return 130
    except OSError as error:
        say(str(error))
        return 2
    if command == "test":
        os.chdir(ROOT)
        return hand_over("scripts/run_tests.py", *arguments[1:])
    if command == "--repair":
        arguments = ["doctor"]
    elif command.startswith("--") and command not in ("--help", "--version"):
        arguments = ["start", *arguments]
    return hand_over("-m", "course_utils", *arguments)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
