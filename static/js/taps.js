// One gesture, one action, on every page.
//
// Taps in quick succession are one gesture, and so is a key held down. A gesture can use only the
// controls that were showing when it began, where they were and meaning what they meant, and each
// of them once. A tap that follows a pause begins a new gesture, so it is never held back.
//
// This is not a module, which would wait for the whole page: the second tap of a double tap can
// arrive as soon as the next page is drawn.
{
  const GESTURE_GAP_MS = 330; // from release to press: 300 ms, and a late frame or two
  const MOVED_PX = 8;
  const RESUBMIT_MS = 1500;
  const CONTROLS = "a[href], button:enabled, summary, label";

  let gesture = null;
  let submittedAt = -Infinity;

  // By the wall clock, because a page's own clock stops while the phone sleeps.
  const timeOf = (event) => Date.now() - performance.now() + event.timeStamp;
  // The time is kept in sessionStorage since a gesture can outlast its page.
  const followsATap = (event) => Math.abs(timeOf(event) - sessionStorage.getItem("tappedAt")) <= GESTURE_GAP_MS;
  const noteTap = (event) => sessionStorage.setItem("tappedAt", timeOf(event));
  const isPressKey = ({ key, target }) => key === "Enter" || (key === " " && !target.matches("input"));

  // What a control says and would send. One that is redrawn unchanged is still the same control.
  function meaning(control) {
    const fields = control.form?.querySelectorAll("[type=hidden]:not([name^=csrf])") ?? [];
    const question = document.getElementById(control.getAttribute("aria-describedby"));
    const { id, name, value, href, textContent } = control;
    return [id, name, value, href, textContent, question?.textContent, [...fields].map((field) => field.value)].join();
  }

  function begin(pressed) {
    const controls = [];
    for (const control of document.querySelectorAll(CONTROLS)) {
      const { x, y, width, height } = control.getBoundingClientRect();
      const isShowing = width && control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      if (isShowing || control === pressed) controls.push({ meaning: meaning(control), x, y });
    }
    return { controls, taps: 1, hasActed: false };
  }

  function press(event) {
    if (!followsATap(event)) gesture = begin(event.target.closest(CONTROLS));
    else (gesture ??= { controls: [], taps: 1, hasActed: true }).taps++; // it began on the last page
    noteTap(event);
  }

  function end() {
    gesture = null;
    sessionStorage.removeItem("tappedAt");
  }

  function allows(control) {
    if (!control) return !gesture.hasActed;
    const now = meaning(control);
    const { x, y } = control.getBoundingClientRect();
    const stayed = (then) => gesture.taps === 1 || Math.hypot(then.x - x, then.y - y) < MOVED_PX;
    const known = gesture.controls.find((then) => then.meaning === now && stayed(then));
    if (!known || known.isUsed) return false;
    known.isUsed = !control.matches("label"); // a label passes its click on to its field
    return (gesture.hasActed = true);
  }

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const first = (type, listener) => addEventListener(type, listener, true);
  first("pointerdown", press);
  first("pointerup", noteTap);
  first("pointercancel", end); // it became a scroll
  first("keyup", (event) => isPressKey(event) && noteTap(event));
  first("keydown", (event) => {
    if (isPressKey(event) && event.repeat) {
      if (event.key === "Enter" || event.target.closest(CONTROLS)) ignore(event);
    } else if (isPressKey(event) && !event.target.matches("input, select")) press(event);
    else end();
  });
  // Scripts and screen readers click without pressing, and are left alone.
  first("click", (event) => {
    if (event.isTrusted && gesture && followsATap(event) && !allows(event.target.closest(CONTROLS))) ignore(event);
  });
  first("pagehide", () => (gesture = null));

  // While the next page is on its way this one still answers, and "Join table" would take two seats.
  document.addEventListener("submit", (event) => {
    if (event.defaultPrevented) return; // a script has it
    if (event.timeStamp - submittedAt < RESUBMIT_MS) event.preventDefault();
    else submittedAt = event.timeStamp;
  });
}
