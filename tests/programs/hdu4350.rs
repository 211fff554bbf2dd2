fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    for (index, case) in numbers[1..].chunks(55).enumerate() {
        let (mut deck, steps, left, right) = (case[..52].to_vec(), case[52], case[53], case[54]);
        deck[..right].rotate_left(steps * (left - 1) % right);
        let cards: Vec<String> = deck.iter().map(usize::to_string).collect();
        println!("Case #{}: {}", index + 1, cards.join(" "));
    }
}
