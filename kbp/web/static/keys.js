// A key presses the button or link that names it in data-key. Everything works by mouse without this file.
let leaving = false;
addEventListener("submit", () => (leaving = true));
addEventListener("pageshow", () => (leaving = false));

addEventListener("keydown", (event) => {
  // A key that is held down, or struck before the next label has come, must not give a verdict unseen.
  if (leaving || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input, select")) return;
  const control = [...document.querySelectorAll("[data-key]")].find((c) => c.dataset.key === event.key.toLowerCase());
  if (control) {
    event.preventDefault();
    control.matches("input") ? control.focus() : control.click();
  }
});
