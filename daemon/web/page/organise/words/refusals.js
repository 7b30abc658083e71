// The words of the refusals that refusals.js knows.

export const en = {
    "refusal.name-used": "There is already a tournament called “{name}”. Choose another name.",
    "refusal.too-few": "A tournament needs at least two players.",
    "refusal.match-of-two": "A match is for two players. More need another format.",
    "refusal.name-twice":
        "Line {line}: “{name}” is on the list twice. Each player needs a different name.",
    "refusal.rating":
        "Line {line}: “{text}” is not a rating. The columns are name, rating (1 to 9999, or " +
        "empty) and club.",
    "refusal.no-name": "Line {line} has no name.",
    "refusal.small-board": "This opening needs a board of at least {size}×{size}.",
    "refusal.time": "“{text}” will not do as a time. Write it like 30s, 15m or 1h.",
    "refusal.increment": "Time added for each move needs a time for the whole game.",
    "refusal.qualifiers": "“{name}” has only {count} players who can go on.",
    "refusal.few-present": "At least two players must be checked in.",
    "refusal.entered": "{name} is in the tournament already.",
    "refusal.out": "{name} is {status}, and cannot come back.",
    "refusal.no-round-left": "The last round has begun, so nobody can join.",
    "refusal.bracket-drawn": "The bracket is drawn, so nobody can join.",
    "refusal.no-such-round": "There will be no round {round}.",
    "refusal.sits-out": "{name} has asked to sit out round {round}.",
    "refusal.round-started": "Round {round} has started already.",
    "refusal.round-begun": "Round {round} can no longer change: play has begun in match {match}.",
    "refusal.same-player": "Choose two different players.",
    "refusal.met": "{name} met {other} in round {round}. Tick the box to allow it.",
    "refusal.had-bye": "{name} had the bye in round {round}. Tick the box to allow a second.",
    "refusal.seed":
        "{name} is first as the higher seed, who wins a level match. Tick the box to swap anyway.",
    "refusal.only-sides":
        "In this format the opponents are fixed. Only the two players of one match can swap.",
    "refusal.bracket": "After round 1, the bracket decides who meets whom.",
    "refusal.later-round": "That would undo round {round}, where play has begun in match {match}.",
    "refusal.match-over":
        "Match {match} is over. To change it, correct one of its games or reopen it.",
    "refusal.game-entered":
        "The match has changed meanwhile, and game {game} is not its next. Check its games.",
    "refusal.same-result": "Game {game} has that result already.",
    "refusal.score": "This match cannot end {first}–{second} with {draws} drawn.",
    "refusal.has-score":
        "This match has a score in place of its games. Enter another score, or reopen it.",
    "refusal.forfeited": "This match is forfeited. Reopen it first.",
    "refusal.still-out": "{name} is {status}, and would forfeit the match again.",
    "refusal.move-taken": "Move {move}: {point} is taken.",
    "refusal.move-late": "The game is over before move {move}, {point}.",
    "refusal.move": "Move {move} is not a point that may be played.",
    "refusal.moves-open": "These moves do not end the game. Choose its result.",
    "refusal.moves-differ": "The moves give another result. Check them, and who had X (Black).",
    "refusal.no-clock": "Time can be added only for a person whose game has begun.",
};

export const vi = {
    "refusal.name-used": "Đã có một giải tên là “{name}”. Hãy đặt tên khác.",
    "refusal.too-few": "Một giải cần ít nhất hai kỳ thủ.",
    "refusal.match-of-two": "Một trận tay đôi chỉ có hai kỳ thủ. Đông hơn thì cần thể thức khác.",
    "refusal.name-twice": "Dòng {line}: tên “{name}” bị trùng. Mỗi kỳ thủ cần một tên riêng.",
    "refusal.rating":
        "Dòng {line}: “{text}” không phải là hệ số. Các cột lần lượt là tên, hệ số (từ 1 đến " +
        "9999, hoặc để trống) và câu lạc bộ.",
    "refusal.no-name": "Dòng {line} chưa có tên.",
    "refusal.small-board": "Luật khai cuộc này cần bàn cờ từ {size}×{size} trở lên.",
    "refusal.time": "Không dùng được thời gian “{text}”. Hãy viết theo dạng 30s, 15m hoặc 1h.",
    "refusal.increment": "Muốn cộng giờ sau mỗi nước thì phải đặt thời gian cho cả ván.",
    "refusal.qualifiers": "Giải “{name}” chỉ còn {count} kỳ thủ có thể đi tiếp.",
    "refusal.few-present": "Cần ít nhất hai kỳ thủ đã điểm danh.",
    "refusal.entered": "{name} đã có tên trong giải.",
    "refusal.out": "{name} {status} nên không thể trở lại.",
    "refusal.no-round-left": "Vòng cuối đã bắt đầu nên không thể thêm kỳ thủ.",
    "refusal.bracket-drawn": "Nhánh đấu đã chia xong nên không thể thêm kỳ thủ.",
    "refusal.no-such-round": "Giải không có vòng {round}.",
    "refusal.sits-out": "{name} đã xin nghỉ vòng {round}.",
    "refusal.round-started": "Vòng {round} đã bắt đầu rồi.",
    "refusal.round-begun": "Không thể đổi vòng {round} nữa vì trận {match} đã bắt đầu.",
    "refusal.same-player": "Hãy chọn hai kỳ thủ khác nhau.",
    "refusal.met":
        "{name} đã gặp {other} ở vòng {round}. Nếu vẫn muốn đổi, hãy đánh dấu ô phía trên.",
    "refusal.had-bye":
        "{name} đã được miễn đấu ở vòng {round}. Nếu vẫn muốn đổi, hãy đánh dấu ô phía trên.",
    "refusal.seed":
        "{name} đứng trước vì là hạt giống cao hơn, sẽ thắng nếu trận hòa. Nếu vẫn muốn đổi, " +
        "hãy đánh dấu ô phía trên.",
    "refusal.only-sides":
        "Thể thức này đã định sẵn đối thủ. Chỉ đổi chỗ được hai kỳ thủ trong cùng một trận.",
    "refusal.bracket": "Sau vòng 1, nhánh đấu quyết định ai gặp ai.",
    "refusal.later-round":
        "Thay đổi này sẽ làm hỏng vòng {round}, mà trận {match} của vòng đó đã bắt đầu.",
    "refusal.match-over":
        "Trận {match} đã kết thúc. Muốn thay đổi, hãy sửa kết quả một ván hoặc mở lại trận.",
    "refusal.game-entered":
        "Trận vừa có thay đổi, ván {game} không còn là ván kế tiếp. Hãy xem lại các ván.",
    "refusal.same-result": "Ván {game} đang có đúng kết quả đó.",
    "refusal.score": "Trận này không thể kết thúc với tỉ số {first}–{second} và {draws} ván hòa.",
    "refusal.has-score":
        "Trận này đã nhập tỉ số thay cho từng ván. Hãy nhập tỉ số khác hoặc mở lại trận.",
    "refusal.forfeited": "Trận này đã bị xử thua. Hãy mở lại trận trước.",
    "refusal.still-out": "{name} {status} nên sẽ lại bị xử thua.",
    "refusal.move-taken": "Nước {move}: ô {point} đã có quân.",
    "refusal.move-late": "Ván đã kết thúc trước nước {move} ({point}).",
    "refusal.move": "Nước {move} không hợp lệ.",
    "refusal.moves-open": "Các nước này chưa kết thúc ván. Hãy chọn kết quả.",
    "refusal.moves-differ":
        "Các nước đi cho ra kết quả khác. Hãy xem lại các nước và người cầm X (Đen).",
    "refusal.no-clock": "Chỉ cộng giờ được cho người đang đấu dở một ván.",
};
