// Python drew every state of the widget. A state lists the pieces of its SVG, and the
// states are in the order of nested loops over the sliders.
function startWidget(key, { pieces, states }) {
  for (const figure of document.querySelectorAll(`[data-widget="${key}"]`)) {
    const sliders = [...figure.querySelectorAll("input")];
    const image = figure.querySelector("img");
    const firstWords = image.alt;

    const show = () => {
      let place = 0;
      for (const slider of sliders) {
        const readouts = JSON.parse(slider.dataset.readouts);
        const readout = readouts[slider.value];
        slider.previousElementSibling.textContent = readout;
        slider.setAttribute("aria-valuetext", readout);
        place = place * readouts.length + slider.valueAsNumber;
      }
      const svg = states[place].pieces.map((piece) => pieces[piece]).join("");
      const moved = sliders.some((slider) => slider.value !== slider.defaultValue);
      image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
      image.alt = moved ? states[place].words : firstWords;
    };

    figure.oninput = show;
    figure.onchange = () => (figure.querySelector(".fc-spoken").textContent = image.alt);
    for (const slider of sliders) slider.disabled = false;
    show();
  }
}
