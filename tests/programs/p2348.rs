fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let header: Vec<usize> = lines[0].split(' ').map(|word| word.parse().unwrap()).collect();
    let (players, cards, shuffles, player) = (header[0], header[1], header[2], header[3]);
    if cards < 4 * players {
        return println!("Error:cards not enough");
    }
    for round in 0..4 {
        let back = |at: usize, _| if at % 2 == 1 { cards / 2 + at.div_ceil(2) } else { at / 2 };
        println!("{}", lines[(0..shuffles).fold(player + round * players, back)]);
    }
}
