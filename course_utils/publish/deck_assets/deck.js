// Fonts differ from one machine to the next, so only the browser can know what fits.
function shrinkToFit(room) {
  const spills = () =>
    room.scrollHeight > room.clientHeight + 1 || room.scrollWidth > room.clientWidth + 1;
  for (let percent = 98; percent >= 20 && spills(); percent -= 2) {
    room.firstElementChild.style.zoom = percent / 100;
  }
}

// A slide that is not displayed has no size, so each is laid out while it is fitted.
function fitEverySlide() {
  for (const slide of document.querySelectorAll(".slides section")) {
    slide.style.cssText = "display: grid; width: 1280px";
    shrinkToFit(slide.querySelector(".room"));
    slide.style.cssText = "";
  }
}

// A slider that has the focus takes the arrow keys. Give them back to the deck after a
// drag, and at once for a presenter's remote, which sends Page Up and Page Down.
const LEAVE_SLIDER = { PageDown: () => Reveal.next(), PageUp: () => Reveal.prev(), Escape() {} };
for (const slider of document.querySelectorAll(".fc-sliders input")) {
  slider.addEventListener("pointerup", () => setTimeout(() => slider.blur()));
  slider.addEventListener("keydown", (event) => {
    if (!(event.key in LEAVE_SLIDER)) return;
    event.preventDefault();
    event.stopPropagation();
    slider.blur();
    LEAVE_SLIDER[event.key]();
  });
}

addEventListener("load", () => {
  fitEverySlide();
  Reveal.initialize({
    width: 1280,
    height: 720,
    center: false,
    display: "grid",
    controls: false,
    hash: true,
    slideNumber: "c/t",
    transition: "none",
    pdfSeparateFragments: false,
    scrollActivationWidth: null,
    plugins: [RevealNotes],
  });
});
