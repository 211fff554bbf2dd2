//! A statement by its sections, in sentences of one plain form.

use super::page::Block;
use super::prose;
use crate::text::samples::Sample;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Section {
    Story,
    Input,
    Constraints,
    Output,
    Interaction,
    Samples,
    SampleInput,
    SampleOutput,
    Notes,
}

/// The first that fits a whole line counts.
const HEADINGS: &[(&str, Section)] = &[
    (
        r"(sample|example) input|input (sample|example)|样例输入|输入样例|入力例",
        Section::SampleInput,
    ),
    (
        r"(sample|example) output|output (sample|example|for( the)? sample input)|样例输出|输出样例|出力例",
        Section::SampleOutput,
    ),
    (r"(sample|example)( test)?s?|(输入输出)?样例", Section::Samples),
    (r"input( format| specification)?|输入(格式|描述)?|入力", Section::Input),
    (r"output( format| specification)?|输出(格式|描述)?|出力", Section::Output),
    (r"(input )?constraint?s?|.{0,8}数据(范围|规模).{0,8}|制約", Section::Constraints),
    (r"interaction( protocol)?|input and output|交互.{0,4}", Section::Interaction),
    (r"notes?|hints?|explanation|scoring|author|source|提示|说明(/提示)?", Section::Notes),
    (r"problem statement|(problem )?description|题目(描述|背景)", Section::Story),
];

/// How a paragraph starts that opens a section, in a statement without headings.
const OPENINGS: &[(&str, Section)] = &[
    (r"input:|the input\b|the (first|only)( input)? line", Section::Input),
    (r"output\b|print\b", Section::Output),
    (r"constraints:", Section::Constraints),
];

pub(crate) fn heading(line: &str) -> Option<Section> {
    let line = line.trim().trim_matches(['*', '【', '】']);
    let table = table!(HEADINGS, Section, r"(?i)^(?:{})[\s#$\d:：]*(copy)?$");
    table.iter().find(|it| it.0.is_match(line)).map(|it| it.1)
}

impl Section {
    /// Among the samples, "Input" and "Output" head one.
    pub(crate) fn followed_by(self, next: Self) -> Self {
        match (self, next) {
            (Self::Samples | Self::SampleOutput, Self::Input) => Self::SampleInput,
            (Self::Samples | Self::SampleInput, Self::Output) => Self::SampleOutput,
            _ => next,
        }
    }
}

#[derive(Debug)]
pub(crate) enum Part {
    Sentence(String),
    /// A literal block in the section on input.
    Layout(String),
}

#[derive(Default)]
pub(crate) struct Statement {
    pub(crate) parts: Vec<(Section, Part)>,
    pub(crate) samples: Vec<Sample>,
}

impl Statement {
    /// In a text that `is_flat`, `a1` is read as `a_1`.
    pub(crate) fn new(blocks: &[Block], is_flat: bool) -> Self {
        let title = |block: &Block| match block {
            Block::Heading(text) => Some(heading(text).unwrap_or(Section::Notes)),
            Block::Text(text) => heading(text),
            Block::Literal(_) => None,
        };
        let has_headings = blocks.iter().any(|it| title(it) == Some(Section::Input));
        let (mut statement, mut section, mut answered) = (Self::default(), Section::Story, 0);
        let mut is_a_sample_due = false;
        for (at, block) in blocks.iter().enumerate() {
            // Codeforces has "input" above "standard input", before the story.
            let is_a_stream = matches!(blocks.get(at + 1), Some(Block::Text(next))
                if regex!(r"^\s*(standard (in|out)put|std(in|out)|\w+\.(txt|in|out))\s*$").is_match(next));
            if let Some(title) = title(block).filter(|_| !is_a_stream) {
                let is_early = statement.parts.iter().all(|it| it.0 == Section::Story);
                let title =
                    if title == Section::Notes && is_early { Section::Story } else { title };
                (section, is_a_sample_due) = (section.followed_by(title), true);
                continue;
            }
            match (block, section) {
                (Block::Literal(text), Section::SampleInput) if is_a_sample_due => {
                    let name = (statement.samples.len() + 1).to_string();
                    statement.samples.push(Sample { name, input: lines(text), output: None });
                    is_a_sample_due = false;
                }
                (Block::Literal(text), Section::SampleOutput) if is_a_sample_due => {
                    let waiting = statement.samples.get_mut(answered);
                    answered +=
                        waiting.map_or(0, |it| it.output.replace(lines(text)).map_or(1, |_| 0));
                    is_a_sample_due = false;
                }
                (Block::Literal(text), Section::Input) => {
                    statement.parts.push((section, Part::Layout(text.clone())));
                }
                (Block::Literal(text), Section::Constraints) => {
                    text.lines().for_each(|line| statement.add(section, line, is_flat));
                }
                (Block::Text(text) | Block::Heading(text), _) => {
                    let mut openings = table!(OPENINGS, Section, r"(?i)^\s*(?:{})").iter();
                    let opened = openings.find(|it| !has_headings && it.0.is_match(text));
                    section = opened.map_or(section, |it| it.1);
                    statement.add(section, text, is_flat);
                }
                _ => {}
            }
        }
        statement
    }

    fn add(&mut self, section: Section, paragraph: &str, is_flat: bool) {
        let sentences = prose::sentences(paragraph, is_flat);
        self.parts.extend(sentences.into_iter().map(|it| (section, Part::Sentence(it))));
    }

    pub(crate) fn has(&self, section: Section) -> bool {
        self.parts.iter().any(|it| it.0 == section)
    }

    /// The sentences of these sections.
    pub(crate) fn sentences(&self, sections: &[Section]) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|(section, part)| match part {
            Part::Sentence(sentence) if sections.contains(section) => Some(&**sentence),
            _ => None,
        })
    }
}

/// A sample as a judge has it: no blanks at the ends of its lines, and a line feed after each.
fn lines(text: &str) -> Vec<u8> {
    let text = text.replace('\u{a0}', " ");
    let lines = text.trim_end().lines().map(str::trim_end).skip_while(|it| it.is_empty());
    lines.flat_map(|line| line.bytes().chain(*b"\n")).collect()
}
