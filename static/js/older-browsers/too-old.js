// Tells a browser older than Safari 15, Chrome 90 or Firefox 115 so, and reloads its live pages when they fall behind.
// It is written for any browser to read.

(function () {
  var EVERY = 15000;

  function isNewEnough() {
    // Safari 15 and Chrome 90 are the first to look for a listener's signal.
    var looked = false;
    var options = Object.defineProperty({}, "signal", { get: function () { looked = true; } });
    window.addEventListener("never", function () {}, options);
    return looked && (!CSS.supports("-moz-appearance", "none") || "toSorted" in []);
  }

  function isBehind(html) {
    return [].some.call(document.querySelectorAll("[data-live]"), function (part) {
      var shown = 'data-live="' + part.getAttribute("data-live") + '" data-era="' + part.getAttribute("data-era") + '"';
      return html.indexOf(shown) < 0;
    });
  }

  // It asks first, since a reload while the network is away would leave the browser's own error page for good.
  function look() {
    var request = new XMLHttpRequest();
    request.onload = function () {
      var isTyping = document.activeElement && /INPUT|TEXTAREA|SELECT/.test(document.activeElement.tagName);
      if (request.status < 500 && isBehind(request.responseText) && !isTyping) location.reload();
    };
    request.open("GET", location.pathname + location.search);
    request.send();
  }

  if (isNewEnough()) return;
  var notice = document.getElementById("too-old");
  notice.textContent = notice.getAttribute("data-text");
  notice.removeAttribute("hidden");
  // An organiser's pages hold forms, which a reload would empty.
  if (document.querySelector("[data-live]") && location.pathname.indexOf("/manage/") !== 0) setInterval(look, EVERY);
})();
