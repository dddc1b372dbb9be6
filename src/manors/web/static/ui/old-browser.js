// biome-ignore-all lint/complexity/useArrowFunction: old syntax runs where the modules cannot
// Safari 15 and Chrome 90 are the first with both `aspect-ratio` and a listener's `signal`.
(function () {
  var readsSignal = false;
  var notice = document.getElementById("old-browser");
  var options = Object.defineProperty({}, "signal", {
    get: function () {
      readsSignal = true;
      return undefined;
    },
  });
  document.createElement("p").addEventListener("probe", Boolean, options);
  if (notice && !(readsSignal && CSS.supports("aspect-ratio", "1"))) notice.hidden = false;
})();
