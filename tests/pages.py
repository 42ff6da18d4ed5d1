"""Runs the examples of a Markdown page in the current folder: `python pages.py PAGE PROGRAM`.

It needs only the standard library, so that it can also try a fresh installation.
"""

import doctest
import http.client
import re
import shlex
import subprocess
import sys
from pathlib import Path

FENCE = re.compile(r"^```(\w+)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"# (\w+\.(?:py|toml))\n")


def run_page(page, program, added_flags=None):
    """Runs the blocks in order, and returns the names that they share.

    A block whose first line names a file is saved as that. A test that a block defines is called.
    Of the shell's lines, those for `astroludo` go to `program`, with their `added_flags`.
    """
    names = {"__name__": "example"}
    for language, code in FENCE.findall(page.read_text(encoding="utf-8")):
        if file := FILE_NAME.match(code):
            Path(file[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), names)
            for test in re.findall(r"^def (test_\w+)", code, re.MULTILINE):
                names[test]()
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, names, page.name, None, None)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(session, clear_globs=False).failed == 0
            names.update(session.globs)
        elif language == "sh" and program:
            for line in re.findall(r"^astroludo (.*)", code.replace("\\\n", ""), re.MULTILINE):
                words = shlex.split(line, comments=True)
                command = [*program, *words, *(added_flags or {}).get(words[0], [])]
                if words[0] == "serve":
                    visit(command)
                else:
                    subprocess.run(command, input=b"quit\n", check=True)
    return names


def visit(command):
    """Starts the server on a free local port, fetches its page, and stops it."""
    flags = ["--no-browser", "--host", "127.0.0.1", "--port", "0", "--folder", "games"]
    with subprocess.Popen([*command, *flags], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://([^/]+)(\S+)", server.stdout.readline())
            assert address, "the server did not start"
            connection = http.client.HTTPConnection(address[1], timeout=60)
            connection.request("GET", address[2])
            assert b"<title>astroludo" in connection.getresponse().read()
            connection.close()
        finally:
            server.terminate()


if __name__ == "__main__":
    run_page(Path(sys.argv[1]), sys.argv[2:])
