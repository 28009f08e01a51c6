// Shows each date in the reader's own time zone.

const format = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });

function localise() {
  for (const time of document.querySelectorAll("time")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
}

document.addEventListener("htmx:afterSwap", localise);
localise();
