// The words that all the organiser's screens use.

export const en = {
    "more": "More",
    "save": "Save",
    "reason": "Reason",
    "reason.optional": "Reason (optional)",
    "minutes": "{count} minutes",
    "minutes.one": "{count} minute",
    "count.players": "{count} players",
    "count.players.one": "{count} player",
    "count.rounds": "{count} rounds",
    "count.rounds.one": "{count} round",
    "count.games": "{count} games",
    "count.games.one": "{count} game",
    "error.title": "That did not work",
    "error.cause": "Not done:",
    "error.silent":
        "gomokud did not answer. Check that it is running, and see whether the change was made " +
        "before you try again.",
    "locked.title": "This page needs the organiser's link",
    "locked.how":
        "This link is incomplete or has been replaced. For the right one, run gomokud ctl link " +
        "on the computer where gomokud runs.",
    "reach.title": "Phones cannot reach this computer yet",
    "reach.listen":
        "Join the players' Wi-Fi, stop gomokud with Ctrl+C, and run the same command again with " +
        "this at its end:",
    "reach.network": "It is on no network. Join the players' Wi-Fi, then start gomokud again.",
    "reach.paper":
        "Your tournaments are kept. Hand out links only afterwards. At real boards, you can " +
        "ignore this.",
    "shelf": "Tournaments",
    "tools": "Tools",
    "backup": "Back up now",
    "backup.hint": "Saves a dated copy of all tournaments on the computer where gomokud runs.",
    "backup.done": "The backup is saved",
    "own.link": "Open this page on another device",
    "own.link.hint": "Whoever has this link can change results. Do not show it to the players.",
    "own.renew": "Replace the organiser's link",
    "own.renew.hint": "The old link stops working on every other device.",
};

export const vi = {
    "more": "Tùy chọn",
    "save": "Lưu",
    "reason": "Lý do",
    "reason.optional": "Lý do (không bắt buộc)",
    "minutes": "{count} phút",
    "minutes.one": "{count} phút",
    "count.players": "{count} kỳ thủ",
    "count.players.one": "{count} kỳ thủ",
    "count.rounds": "{count} vòng",
    "count.rounds.one": "{count} vòng",
    "count.games": "{count} ván",
    "count.games.one": "{count} ván",
    "error.title": "Không thực hiện được",
    "error.cause": "Chưa thực hiện được:",
    "error.silent":
        "gomokud không phản hồi. Hãy kiểm tra chương trình còn chạy không, và xem thay đổi đã " +
        "được ghi chưa trước khi thử lại.",
    "locked.title": "Cần có liên kết của ban tổ chức",
    "locked.how":
        "Liên kết này bị thiếu hoặc đã được thay. Để lấy liên kết đúng, hãy chạy lệnh gomokud " +
        "ctl link trên máy đang chạy gomokud.",
    "reach.title": "Điện thoại chưa kết nối được với máy này",
    "reach.listen":
        "Hãy vào cùng mạng Wi-Fi với các kỳ thủ, nhấn Ctrl+C để tắt gomokud rồi chạy lại lệnh " +
        "cũ, thêm vào cuối:",
    "reach.network":
        "Máy chưa vào mạng nào. Hãy vào cùng mạng Wi-Fi với các kỳ thủ rồi chạy lại gomokud.",
    "reach.paper":
        "Các giải đã tạo vẫn được giữ nguyên. Làm xong mới phát liên kết. Nếu đấu trên bàn cờ " +
        "thật thì có thể bỏ qua.",
    "shelf": "Các giải đấu",
    "tools": "Công cụ",
    "backup": "Sao lưu ngay",
    "backup.hint": "Lưu một bản sao có ghi ngày của mọi giải trên máy đang chạy gomokud.",
    "backup.done": "Đã sao lưu xong",
    "own.link": "Mở trang này trên thiết bị khác",
    "own.link.hint": "Ai có liên kết này đều sửa được kết quả. Đừng để kỳ thủ nhìn thấy.",
    "own.renew": "Đổi liên kết của ban tổ chức",
    "own.renew.hint": "Liên kết cũ sẽ hết hiệu lực trên mọi thiết bị khác.",
};
