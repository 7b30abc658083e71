// Tells the user of a browser older than Chrome 80 or iOS 14 so. This is a plain script in ES5,
// with its words in it, because such a browser cannot run the modules that fetch them.
(function () {
    function say() {
        document.body.className = "too-old";
        document.body.textContent =
            "This browser is too old for gomokud. Update it, or open this link on another " +
            "device. It needs at least Chrome 80 or iOS 14.\n\n" +
            "Trình duyệt này quá cũ để chạy gomokud. Hãy cập nhật, hoặc mở đường dẫn này trên " +
            "thiết bị khác. Cần ít nhất Chrome 80 hoặc iOS 14.";
    }

    if (!("BigInt" in window && "PointerEvent" in window)) say();
    // A module that cannot be parsed.
    addEventListener("error", function (event) {
        if (event.error instanceof SyntaxError && !document.querySelector(".brand")) say();
    });
})();
