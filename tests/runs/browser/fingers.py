"""Touches as a screen reports them, which Playwright's own can only tap."""

STEPS = 3


def centre(page, spot):
    box = page.locator(f".board [data-spot='{spot}']:visible").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def beside(point, right=0, down=0):
    return point[0] + right, point[1] + down


class Fingers:
    """Events carry their own times, 10 ms apart, so that a busy machine changes no gesture."""

    def __init__(self, page):
        self._devtools = page.context.new_cdp_session(page)
        self._seconds = page.evaluate("Date.now() / 1000")
        self._down = {}

    def down(self, point, finger=0):
        self._down[finger] = point
        self._send("touchStart", self._down)

    def move(self, point, finger=0):
        x, y = self._down[finger]
        for step in range(1, STEPS + 1):
            share = step / STEPS
            self._down[finger] = x + (point[0] - x) * share, y + (point[1] - y) * share
            self._send("touchMove", self._down)

    def up(self, finger=0):
        self._send("touchEnd", {finger: self._down.pop(finger)})

    def cancel(self):
        self._down.clear()
        self._send("touchCancel", {})

    def rest(self, seconds):
        self._seconds += seconds

    def stroke(self, first, *others):
        self.down(first)
        for point in others:
            self.move(point)
        self.up()

    def _send(self, kind, fingers):
        self._seconds += 0.01
        points = [{"id": finger, "x": x, "y": y} for finger, (x, y) in fingers.items()]
        self._devtools.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": points, "timestamp": self._seconds},
        )
