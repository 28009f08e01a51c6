// Shows each date in the reader's own time zone.

const format = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });

for (const time of document.querySelectorAll("time")) {
  time.textContent = format.format(new Date(time.dateTime));
}
