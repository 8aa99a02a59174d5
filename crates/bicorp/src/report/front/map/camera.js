// Zooming and panning by wheel, drag, pinch, keys and buttons. The camera is a setting of the address.

/** A press that moves further than this many pixels is a drag, not a click. */
const DRAG_PIXELS = 5;

function boundedCamera({ zoom, x, y }) {
  zoom = clamp(zoom, 1, MAX_ZOOM);
  const half = MAP_UNITS / 2 / zoom;
  return { zoom, x: clamp(x, half, MAP_UNITS - half), y: clamp(y, half, MAP_UNITS - half) };
}

function cameraSetting() {
  const [zoom, x, y] = setting("camera").split("_").map(Number);
  return [zoom, x, y].every(Number.isFinite) ? boundedCamera({ zoom, x, y }) : WHOLE_MAP;
}

/** Makes a figure movable, and gives its buttons. `onPoint` and `onPick` are given places on the plane. */
function steerMap(figure, { onPoint, onPick }) {
  const { plane } = figure;
  const size = () => ({ width: plane.clientWidth, height: plane.clientHeight });

  function aim(camera) {
    const { zoom, x, y } = (figure.camera = boundedCamera(camera));
    // Until the map is zoomed, a finger on it scrolls the page.
    plane.classList.toggle("zoomed", zoom > 1);
    amend({ camera: zoom > 1 ? [zoom.toFixed(2), x.toFixed(1), y.toFixed(1)].join("_") : null });
    onPoint(null);
    figure.draw();
  }

  function pan(right, down) {
    const [{ zoom, x, y }, scale] = [figure.camera, mapScale(figure.camera, size())];
    aim({ zoom, x: x - right / scale[0], y: y - down / scale[1] });
  }

  /** What lies under `point` stays there. */
  function zoomBy(factor, point = { x: size().width / 2, y: size().height / 2 }) {
    const [{ zoom, x, y }, scale] = [figure.camera, mapScale(figure.camera, size())];
    const shift = 1 - zoom / boundedCamera({ zoom: zoom * factor, x, y }).zoom;
    const [right, down] = [point.x - size().width / 2, point.y - size().height / 2];
    aim({ zoom: zoom * factor, x: x + (shift * right) / scale[0], y: y + (shift * down) / scale[1] });
  }

  function pointOf({ clientX, clientY }) {
    const { left, top } = plane.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  const pressed = new Map();
  const gap = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
  let travelled = 0;
  plane.onpointerdown = (event) => {
    if (!pressed.size) travelled = 0;
    if (event.button === 0) pressed.set(event.pointerId, pointOf(event));
  };
  plane.onpointermove = (event) => {
    const [from, to] = [pressed.get(event.pointerId), pointOf(event)];
    if (!from) return onPoint(to);
    const [, other] = [...pressed].find(([id]) => id !== event.pointerId) ?? [];
    pressed.set(event.pointerId, to);
    travelled += gap(from, to);
    if (travelled <= DRAG_PIXELS) return;
    plane.setPointerCapture(event.pointerId);
    if (other) zoomBy(gap(to, other) / (gap(from, other) || 1), other);
    else pan(to.x - from.x, to.y - from.y);
  };
  plane.onpointerup = plane.onpointercancel = ({ pointerId }) => pressed.delete(pointerId);
  plane.onpointerleave = ({ pointerId }) => (pressed.delete(pointerId), onPoint(null));
  plane.onclick = (event) => travelled <= DRAG_PIXELS && !event.target.closest("a") && onPick(pointOf(event));
  plane.onwheel = (event) => {
    // With the whole map in sight, the wheel goes on to scroll the page.
    if (event.deltaY > 0 && figure.camera.zoom === 1) return;
    event.preventDefault();
    zoomBy(2 ** (-Math.sign(event.deltaY) * Math.min(0.5, Math.abs(event.deltaY) / 200)), pointOf(event));
  };

  const [closer, further, whole] = [() => zoomBy(2), () => zoomBy(0.5), () => aim(WHOLE_MAP)];
  const keys = new Map(
    Object.entries({
      "+": closer,
      "=": closer,
      "-": further,
      0: whole,
      ArrowLeft: () => pan(60, 0),
      ArrowRight: () => pan(-60, 0),
      ArrowUp: () => pan(0, 60),
      ArrowDown: () => pan(0, -60),
    }),
  );
  plane.onkeydown = (event) => {
    if (!keys.has(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys.get(event.key)();
  };
  Object.assign(plane, { tabIndex: 0, role: "group", ariaLabel: "Map. Plus and minus zoom, and the arrows move." });
  figure.camera = cameraSetting();
  plane.classList.toggle("zoomed", figure.camera.zoom > 1);
  const button = (label, ariaLabel, onclick) => element("button", { ariaLabel, onclick }, label);
  return [button("+", "Zoom in", closer), button("−", "Zoom out", further), button("Whole map", "Whole map", whole)];
}
