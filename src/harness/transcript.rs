//! What a subject and an interactor said to each other.

use std::fmt::{self, Display, Formatter};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Speaker {
    Subject,
    Interactor,
}

/// It displays as a line for each that was said, marked by who said it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Transcript {
    bytes: Vec<u8>,
    /// Who spoke in each turn, and where in the bytes that ends.
    turns: Vec<(Speaker, u32)>,
    is_cut: bool,
}

impl Transcript {
    /// The most that is kept of a talk, from its start.
    const MOST_MIB: usize = 16;

    pub(crate) fn add(&mut self, speaker: Speaker, words: &[u8]) {
        let kept = words.len().min((Self::MOST_MIB << 20) - self.bytes.len());
        self.is_cut |= kept < words.len();
        if kept > 0 {
            self.bytes.extend(&words[..kept]);
            self.turns.pop_if(|turn| turn.0 == speaker);
            self.turns.push((speaker, self.bytes.len() as u32));
        }
    }

    fn turns(&self) -> impl Iterator<Item = (Speaker, &[u8])> {
        self.turns.iter().scan(0, |start, &(speaker, end)| {
            Some((speaker, &self.bytes[std::mem::replace(start, end as usize)..end as usize]))
        })
    }

    pub(crate) fn said_by(&self, speaker: Speaker) -> Vec<u8> {
        self.turns().filter(|turn| turn.0 == speaker).flat_map(|turn| turn.1).copied().collect()
    }
}

impl Display for Transcript {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let note = format!("(Only the first {} MiB of a talk are kept.)\n", Self::MOST_MIB);
        // The marks count too: in a talk of short lines they are most of it.
        let mut room = (Self::MOST_MIB << 20) - note.len();
        for (speaker, words) in self.turns() {
            let mark = if speaker == Speaker::Subject { "subject:   " } else { "interactor:" };
            for line in String::from_utf8_lossy(words).lines() {
                let line = format!("{mark} {line}");
                if line.len() >= room {
                    let start = &line[..line.floor_char_boundary(room.saturating_sub(1))];
                    return write!(f, "{start}{}{note}", if room > 0 { "\n" } else { "" });
                }
                room -= line.len() + 1;
                writeln!(f, "{line}")?;
            }
        }
        if self.is_cut {
            f.write_str(&note)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_join_into_lines_up_to_the_limit() {
        let mut talk = Transcript::default();
        talk.add(Speaker::Interactor, b"5\n");
        talk.add(Speaker::Subject, b"? ");
        talk.add(Speaker::Subject, b"3\n! 4");
        assert_eq!(talk.to_string(), "interactor: 5\nsubject:    ? 3\nsubject:    ! 4\n");
        talk.add(Speaker::Interactor, &vec![b'x'; 17 << 20]);
        assert_eq!(talk.said_by(Speaker::Interactor).len(), (16 << 20) - 7);
        assert!(talk.to_string().ends_with("x\n(Only the first 16 MiB of a talk are kept.)\n"));
    }

    #[test]
    fn the_marks_count_towards_the_limit() {
        let mut talk = Transcript::default();
        talk.add(Speaker::Subject, &b"1\n".repeat(2 << 20));
        let text = talk.to_string();
        assert!(text.len() == 16 << 20 && text.ends_with("are kept.)\n"));
    }
}
