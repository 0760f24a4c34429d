// On a narrow screen, a figure can be shown at full size in a frame that scrolls.
for (const frame of document.querySelectorAll(".fc-frame")) {
  const button = Object.assign(document.createElement("button"), {
    className: "fc-enlarge",
    textContent: "Enlarge",
  });
  const toggle = () => {
    if (!button.offsetParent) return;
    const large = frame.classList.toggle("fc-large");
    button.textContent = large ? "Fit to screen" : "Enlarge";
    if (large) frame.tabIndex = 0;
    else frame.removeAttribute("tabindex");
  };
  button.onclick = frame.onclick = toggle;
  frame.after(button);
}
