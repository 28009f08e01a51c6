// For a page about matches in play, which have moved on by the time that Back restores it.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
