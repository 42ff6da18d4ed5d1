"""Headless Chromium, driven through a pair of pipes, so that no port is opened."""

import base64
import itertools
import json
import os
import select
import subprocess

_FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox",  # The sandbox refuses to run as root, as in a container.
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--window-size=1400,1000",
]
_PATIENCE_SECONDS = 120
_KEYS = {
    "Enter": {"text": "\r", "windowsVirtualKeyCode": 13},
    "Tab": {"windowsVirtualKeyCode": 9},
    "Escape": {"windowsVirtualKeyCode": 27},
}


class Browser:
    def __init__(self, program, profile):
        # Chromium takes commands on descriptor 3 and answers on 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        command = [*shell, program, *_FLAGS, f"--user-data-dir={profile}", "about:blank"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._ids, self._unread, self._session = itertools.count(1), b"", {}
        self.events = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def close(self):
        self._process.stdin.close()
        try:
            self._process.wait(_PATIENCE_SECONDS)
        finally:
            self._process.kill()
            self._process.stdout.close()

    def call(self, method, **params):
        request = {"id": next(self._ids), "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (reply := self._receive()).get("id") != request["id"]:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], _PATIENCE_SECONDS)[0], "no answer"
            chunk = os.read(self._process.stdout.fileno(), 1 << 20)
            assert chunk, "Chromium has quit"
            self._unread += chunk
        message, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, url):
        self.events.clear()
        self.call("Page.navigate", url=url)
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def wait_for_event(self, method, **fields):
        while not any(fields.items() <= it.items() for it in self.seen(method)):
            self._receive()

    def reload(self):
        loads = len(self.seen("Page.loadEventFired"))
        self.call("Page.reload")
        while len(self.seen("Page.loadEventFired")) == loads:
            self._receive()

    def run(self, expression):
        reply = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def wait_for(self, condition):
        # It gives up before the pipe does, so that a failure names the condition.
        late = f"Date.now() > began + {_PATIENCE_SECONDS * 500} ? done(false)"
        poll = f"const poll = () => ({condition}) ? done(true) : {late} : setTimeout(poll, 5);"
        script = f"new Promise((done) => {{ const began = Date.now(); {poll} poll(); }})"
        assert self.run(script), f"never came true: {condition}"

    def press(self, key):
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, **_KEYS.get(key, {}))
        self.call("Input.dispatchKeyEvent", type="keyUp", key=key)

    def click(self, selector, across=0.5):
        box = self.run(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
        self.click_at(box["x"] + across * box["width"], box["y"] + box["height"] / 2)

    def click_at(self, x, y, count=1):
        for kind in ("mousePressed", "mouseReleased"):
            self.mouse(kind, x, y, button="left", clickCount=count)

    def mouse(self, kind, x, y, **details):
        self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, **details)

    def touch(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
        self.call("Input.dispatchTouchEvent", type=kind, touchPoints=fingers)

    def emulate(self, width, height, is_phone=False):
        """A screen on which nothing is animated."""
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Emulation.setTouchEmulationEnabled", enabled=is_phone, maxTouchPoints=2)
        still = {"name": "prefers-reduced-motion", "value": "reduce"}
        self.call("Emulation.setEmulatedMedia", features=[still])

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
