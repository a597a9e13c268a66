// Says what to do where the page cannot run. It is ES5, which every TV's browser can read.

(function () {
  var page = document.getElementById("page");
  var CURES = {
    board:
      "Connect the laptop to the TV with an HDMI cable, or cast its screen, and show the board there. " +
      "A TV's own browser needs Chromium 84, which most sets since 2022 have.",
    phone: "Update this phone or its browser (Safari 15 or Chrome 88 will do), or play without a phone.",
  };

  function explain(heading, cure) {
    if (document.getElementById("cannot-run")) return;
    var box = document.createElement("main");
    box.id = "cannot-run";
    box.setAttribute("role", "alert");
    box.style.cssText = "padding: 8vw; min-height: 100vh; background: #1b1145; color: #fff; font-size: 4.5vmin";
    box.appendChild(document.createElement("h1")).textContent = heading;
    box.appendChild(document.createElement("p")).textContent = cure;
    box.lastChild.style.cssText = "margin-top: 1em; font-weight: 400";
    document.body.insertBefore(box, page);
    page.style.display = "none";
  }

  var cure = CURES[document.documentElement.className];
  // WeakRef came with gaps in flex boxes, the newest thing that the layout needs, for which there is no test.
  if (typeof WeakRef === "undefined") return explain("This browser is too old for voicehost.", cure);
  addEventListener("load", function () {
    if (!page.firstChild) explain("This page did not start.", "Load it again. If that does not help: " + cure);
  });
})();
