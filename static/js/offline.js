// The offline page is shown at the address that failed, so a reload asks for that again.

document.getElementById("retry").addEventListener("click", () => location.reload());
addEventListener("online", () => location.reload());
