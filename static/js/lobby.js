// The options form outlasts each redrawing of the lobby, until its rules are no longer the table's.

let wereOpen = [];
const folds = () => [...document.querySelectorAll("#arrange details")];

document.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.headers["Rules-Shown"] = document.getElementById("rules-shown")?.value ?? "";
});

document.addEventListener("htmx:beforeSwap", ({ target }) => {
  if (target.id === "lobby") wereOpen = folds().map((fold) => fold.open);
});

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "lobby") folds().forEach((fold, index) => (fold.open ||= wereOpen[index]));
});
