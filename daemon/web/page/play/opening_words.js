// The guide through the openings. A step has a title for whoever acts (.you) and for whoever waits
// (.they), and each title has a .why, which must fit three lines of a small phone.

export const en = {
    "opening.standard": "Free opening",
    "opening.standard.is": "{black} moves first, anywhere.",
    "opening.pro": "Pro opening",
    "opening.pro.is": "{black} starts on the centre, and plays next outside the central 5×5.",
    "opening.long-pro": "Long pro opening",
    "opening.long-pro.is": "{black} starts on the centre, and plays next outside the central 7×7.",
    "opening.swap": "Swap opening",
    "opening.swap.is": "One player sets up three stones, and the other picks a side.",
    "opening.swap2": "Swap2 opening",
    "opening.swap2.is": "One player sets up three stones. The other picks a side, or adds two " +
        "more and hands the pick back. It is fair like sharing a cake: one cuts, the other " +
        "chooses. The page will guide you.",
    "opening.book": "Set opening",
    "opening.book.is": "The first stones are already on the board.",
    "opening.rif": "RIF opening",
    "opening.rif.is": "Sides may be swapped after three stones. Black offers two fifth moves, " +
        "and White keeps one.",
    "opening.yamaguchi": "Yamaguchi opening",
    "opening.yamaguchi.is": "The opener places three stones and names how many fifth moves " +
        "Black must offer. The other player may then swap sides.",
    "opening.soosyrv-8": "Soosyrv-8 opening",
    "opening.soosyrv-8.is": "Sides may be swapped after stones 3 and 4. Whoever plays stone 4 " +
        "names how many fifth moves Black must offer, up to eight.",
    "opening.taraguchi-10": "Taraguchi-10 opening",
    "opening.taraguchi-10.is": "Sides may be swapped after each of the first five stones. After " +
        "the fourth, Black may instead offer ten fifth moves.",

    "swap.three.you": "Place 3 stones: {black}, {white}, {black}",
    "swap.three.you.why": "You have no side yet, so you place for both. Keep it even: {name} " +
        "picks next, and will take the better side.",
    "swap.three.they": "{name} is placing 3 stones",
    "swap.three.they.why": "Nobody has a side yet. Next, you look at the position and may take " +
        "the side that you like better.",
    "swap.pick.you": "Pick your side",
    "swap.pick.you.why": "{black} has one stone more, but {white} moves next. You keep the side " +
        "for the whole game.",
    "swap.pick.they": "{name} is picking a side",
    "swap.pick.they.why": "You get the other one. Then {white} moves.",
    "swap.pick-or-add.you": "Pick your side, or add 2 stones",
    "swap.pick-or-add.you.why": "{black} has one stone more, but {white} moves next. Not sure " +
        "which is better? Add 2 stones, and your opponent must pick.",
    "swap.pick-or-add.they": "{name} is deciding",
    "swap.pick-or-add.they.why": "Your opponent takes {black} or {white} and leaves you the " +
        "other, or adds 2 stones and lets you pick.",
    "swap.two.you": "Add 2 stones: {white}, then {black}",
    "swap.two.you.why": "Keep it even: {name} picks next, and will take the better side.",
    "swap.pick-last.you": "Now you pick a side",
    "swap.pick-last.you.why": "{name} added 2 stones and left the pick to you. {black} has one " +
        "stone more, but {white} moves next.",
    "swap.pick-last.they": "{name} is picking a side",
    "swap.pick-last.they.why": "You get the other one. Then {white} moves.",

    "step.stone.you": "Place stone {stone} ({next})",
    "step.stone.you.why": "{where}",
    "step.stone.they": "{name} is placing stone {stone}",
    "step.stone.they.why": "You have {own}.",
    "step.swaps-follow": "Sides may still be swapped.",
    "step.three.you": "Place 3 stones: {black}, {white}, {black}",
    "step.three.you.why": "{where} Keep it even: your opponent may swap sides.",
    "step.three.they": "{name} is placing 3 stones",
    "step.three.they.why": "Afterwards you may take the side that you like better.",
    "step.choose.you": "Keep your side, or swap?",
    "step.choose.you.why": "You have {own} for now. Whoever has {next} plays stone {stone}.",
    "step.choose.they": "{name} may swap sides",
    "step.choose.they.why": "You have {own} for now. Whoever has {next} plays stone {stone}.",
    "step.choose-or-propose.you": "Pick a side, or offer {count} moves",
    "step.choose-or-propose.you.why": "Pick, and one more swap may follow stone 5. Or stay " +
        "{black} for good, and offer {count} fifth moves for {white} to choose from.",
    "step.choose-or-propose.they": "{name} is deciding",
    "step.choose-or-propose.they.why": "Your opponent picks a side, or stays {black} and offers " +
        "you {count} fifth moves to choose from.",
    "step.name.you": "How many fifth moves?",
    "step.name.you.why": "Name 1 to {count}. {black} must offer that many and {white} keeps one, " +
        "so more helps {white}. Your opponent may then swap.",
    "step.name.they": "{name} is naming a number",
    "step.name.they.why": "It is how many fifth moves {black} must offer. Then you may swap.",
    "step.propose.you": "Offer {count} fifth moves",
    "step.propose.you.one": "Offer 1 fifth move",
    "step.propose.you.why": "{name} keeps the one that suits you least. No two may be the same " +
        "when turned or mirrored.",
    "step.propose.they": "{name} is offering fifth moves",
    "step.propose.they.why": "You will keep one of the {count}, and then play stone 6.",
    "step.keep.you": "Keep one of the offered moves",
    "step.keep.you.why": "It becomes {black}’s stone 5, so take the weakest. Then you move.",
    "step.keep.they": "{name} is choosing your fifth move",
    "step.keep.they.why": "One of your offers stays on the board. Then {white} moves.",
    "area.anywhere": "It may go anywhere.",
    "area.centre": "This stone goes on the shaded centre point.",
    "area.inside": "This stone goes in the shaded {side}×{side} square.",
    "area.outside": "This stone goes in the shaded area, outside the central {side}×{side}.",

    "choose.side": "Play {side}",
    "choose.you-move": "you move next",
    "choose.they-move": "opponent moves",
    "choose.stay": "no swap",
    "choose.swap": "swap sides",
    "choose.place": "Add {count} stones",
    "choose.place.then": "opponent picks",
    "choose.propose": "Offer {count}",
    "choose.propose.then": "fifth moves",
    "name.fewer": "Fewer",
    "name.more": "More",
};

export const vi = {
    "opening.standard": "Khai cuộc tự do",
    "opening.standard.is": "{black} đi trước, đánh ở đâu cũng được.",
    "opening.pro": "Khai cuộc Pro",
    "opening.pro.is": "{black} đánh nước đầu ở tâm, nước kế tiếp phải ra ngoài vùng 5×5.",
    "opening.long-pro": "Khai cuộc Long Pro",
    "opening.long-pro.is": "{black} đánh nước đầu ở tâm, nước kế tiếp phải ra ngoài vùng 7×7.",
    "opening.swap": "Khai cuộc Swap",
    "opening.swap.is": "Một người đặt ba quân đầu, người kia chọn bên.",
    "opening.swap2": "Khai cuộc Swap2",
    "opening.swap2.is": "Một người đặt ba quân đầu. Người kia chọn bên, hoặc đặt thêm hai quân " +
        "rồi nhường lại quyền chọn. Công bằng như chia bánh: người này cắt, người kia chọn. " +
        "Bạn sẽ được hướng dẫn từng bước.",
    "opening.book": "Khai cuộc định sẵn",
    "opening.book.is": "Các quân đầu tiên đã được bày sẵn.",
    "opening.rif": "Khai cuộc RIF",
    "opening.rif.is": "Được đổi bên sau ba quân đầu. Đen đề xuất hai nước thứ năm, Trắng giữ " +
        "lại một.",
    "opening.yamaguchi": "Khai cuộc Yamaguchi",
    "opening.yamaguchi.is": "Người khai cuộc đặt ba quân và nêu số nước thứ năm mà Đen phải đề " +
        "xuất. Sau đó người kia được đổi bên.",
    "opening.soosyrv-8": "Khai cuộc Soosyrv-8",
    "opening.soosyrv-8.is": "Được đổi bên sau quân thứ 3 và thứ 4. Người đặt quân thứ 4 nêu số " +
        "nước thứ năm mà Đen phải đề xuất, tối đa là tám.",
    "opening.taraguchi-10": "Khai cuộc Taraguchi-10",
    "opening.taraguchi-10.is": "Được đổi bên sau mỗi quân trong năm quân đầu. Sau quân thứ tư, " +
        "thay vì đổi bên, Đen có thể đề xuất mười nước thứ năm.",

    "swap.three.you": "Đặt 3 quân: {black}, {white}, {black}",
    "swap.three.you.why": "Bạn chưa cầm bên nào nên đặt cho cả hai. Hãy bày thế cân bằng, vì " +
        "{name} sẽ được chọn bên lợi hơn.",
    "swap.three.they": "{name} đang đặt 3 quân",
    "swap.three.they.why": "Chưa ai cầm bên nào. Sau đó bạn xem thế cờ và được chọn bên mình " +
        "thích hơn.",
    "swap.pick.you": "Chọn bên của bạn",
    "swap.pick.you.why": "{black} hơn một quân, nhưng {white} được đi tiếp. Bạn sẽ cầm bên đã " +
        "chọn đến hết ván.",
    "swap.pick.they": "{name} đang chọn bên",
    "swap.pick.they.why": "Bạn sẽ cầm bên còn lại. Sau đó {white} đi tiếp.",
    "swap.pick-or-add.you": "Chọn bên, hoặc đặt thêm 2 quân",
    "swap.pick-or-add.you.why": "{black} hơn một quân, nhưng {white} được đi tiếp. Chưa biết bên " +
        "nào lợi? Đặt thêm 2 quân để đối thủ phải chọn.",
    "swap.pick-or-add.they": "{name} đang cân nhắc",
    "swap.pick-or-add.they.why": "Đối thủ sẽ chọn {black} hoặc {white} và bạn cầm bên còn lại, " +
        "hoặc đặt thêm 2 quân rồi để bạn chọn.",
    "swap.two.you": "Đặt thêm 2 quân: {white} rồi {black}",
    "swap.two.you.why": "Hãy giữ thế cân bằng, vì {name} sẽ được chọn bên lợi hơn.",
    "swap.pick-last.you": "Đến lượt bạn chọn bên",
    "swap.pick-last.you.why": "{name} đã đặt thêm 2 quân và nhường bạn chọn. {black} hơn một " +
        "quân, nhưng {white} được đi tiếp.",
    "swap.pick-last.they": "{name} đang chọn bên",
    "swap.pick-last.they.why": "Bạn sẽ cầm bên còn lại. Sau đó {white} đi tiếp.",

    "step.stone.you": "Đặt quân thứ {stone} ({next})",
    "step.stone.you.why": "{where}",
    "step.stone.they": "{name} đang đặt quân thứ {stone}",
    "step.stone.they.why": "Bạn đang cầm quân {own}.",
    "step.swaps-follow": "Hai người vẫn còn có thể đổi bên.",
    "step.three.you": "Đặt 3 quân: {black}, {white}, {black}",
    "step.three.you.why": "{where} Hãy bày thế cân bằng, vì đối thủ được đổi bên.",
    "step.three.they": "{name} đang đặt 3 quân",
    "step.three.they.why": "Sau đó bạn được chọn bên mình thích hơn.",
    "step.choose.you": "Giữ nguyên hay đổi bên?",
    "step.choose.you.why": "Bạn đang tạm cầm {own}. Ai cầm {next} sẽ đặt quân thứ {stone}.",
    "step.choose.they": "{name} được quyền đổi bên",
    "step.choose.they.why": "Bạn đang tạm cầm {own}. Ai cầm {next} sẽ đặt quân thứ {stone}.",
    "step.choose-or-propose.you": "Chọn bên, hoặc đề xuất {count} nước",
    "step.choose-or-propose.you.why": "Nếu chọn bên, sau quân thứ 5 còn một lần đổi. Hoặc cầm " +
        "hẳn {black} và đề xuất {count} nước thứ năm cho {white} chọn.",
    "step.choose-or-propose.they": "{name} đang cân nhắc",
    "step.choose-or-propose.they.why": "Đối thủ sẽ chọn bên, hoặc cầm hẳn {black} và đề xuất " +
        "{count} nước thứ năm cho bạn chọn.",
    "step.name.you": "Bao nhiêu nước thứ năm?",
    "step.name.you.why": "Chọn từ 1 đến {count}. {black} phải đề xuất đủ số đó, nên càng nhiều " +
        "càng lợi cho {white}. Sau đó đối thủ được đổi bên.",
    "step.name.they": "{name} đang chọn số nước",
    "step.name.they.why": "Đó là số nước thứ năm {black} phải đề xuất. Sau đó bạn được đổi bên.",
    "step.propose.you": "Đề xuất {count} nước thứ năm",
    "step.propose.you.one": "Đề xuất 1 nước thứ năm",
    "step.propose.you.why": "{name} sẽ giữ lại nước bất lợi nhất cho bạn. Các nước không được " +
        "đối xứng nhau.",
    "step.propose.they": "{name} đang đề xuất nước thứ năm",
    "step.propose.they.why": "Bạn sẽ giữ lại một trong {count} nước, rồi đặt quân thứ 6.",
    "step.keep.you": "Giữ lại một nước được đề xuất",
    "step.keep.you.why": "Đó sẽ là quân thứ 5 của {black}, nên hãy chọn nước yếu nhất. Sau đó " +
        "bạn đi tiếp.",
    "step.keep.they": "{name} đang chọn nước thứ năm",
    "step.keep.they.why": "Một nước bạn đề xuất sẽ được giữ lại. Sau đó {white} đi tiếp.",
    "area.anywhere": "Đặt ở đâu cũng được.",
    "area.centre": "Quân này đặt ở điểm tô màu giữa bàn.",
    "area.inside": "Quân này đặt trong vùng tô màu {side}×{side}.",
    "area.outside": "Quân này đặt ở vùng tô màu, ngoài khu {side}×{side} giữa bàn.",

    "choose.side": "Cầm {side}",
    "choose.you-move": "bạn đi tiếp",
    "choose.they-move": "đối thủ đi tiếp",
    "choose.stay": "giữ nguyên",
    "choose.swap": "đổi bên",
    "choose.place": "Thêm {count} quân",
    "choose.place.then": "đối thủ chọn bên",
    "choose.propose": "Đề xuất {count}",
    "choose.propose.then": "nước thứ năm",
    "name.fewer": "Bớt",
    "name.more": "Thêm",
};
