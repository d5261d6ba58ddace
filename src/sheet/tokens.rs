//! A lexed sheet: atoms in words, and words in sections. No notation is chosen yet.

use crate::{
    rules::{Mark, Rules},
    text::{Site, Source, Span, clip},
};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kind<'r> {
    Digit(u32),
    Dash,
    Gutter,
    Foul,
    /// `F:`, which digits follow.
    FoulHit,
    /// A number in a ring, which is one ball in any notation.
    Count(u32),
    Mark(&'r [Mark]),
    Unknown,
}

#[derive(Clone, Debug)]
pub(super) struct Atom<'r> {
    pub kind: Kind<'r>,
    pub span: Span,
    pub split: bool,
    /// Whether `_` or a split flag parts it from the digit before.
    pub stands_apart: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Word {
    pub atoms: Range<usize>,
    pub span: Span,
    /// The first empty cell since the word before.
    pub after_empty: Option<Span>,
    /// Cells since the word before that are empty or only padding.
    pub blanks_before: usize,
}

/// The words between two dividers.
#[derive(Clone, Debug)]
pub(super) struct Section {
    pub words: Range<usize>,
    pub fence: Fence,
    /// The divider after it, which must fall on a frame's edge.
    pub closer: Option<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fence {
    /// The sheet has no dividers.
    None,
    /// Whole frames, any number of them.
    Bars,
    /// Exactly one frame.
    OneFrame,
}

pub(crate) struct Sheet<'r> {
    pub(super) rules: &'r Rules,
    pub(super) text: &'r str,
    pub(super) atoms: Vec<Atom<'r>>,
    pub(super) words: Vec<Word>,
    pub(super) sections: Vec<Section>,
    /// The total after `=`, or the place of what is there instead.
    pub(super) claim: Option<Result<(String, Span), Span>>,
}

impl Atom<'_> {
    pub fn digit(&self) -> Option<u32> {
        match self.kind {
            Kind::Digit(digit) => Some(digit),
            _ => None,
        }
    }

    pub fn can_pad(&self) -> bool {
        matches!(self.kind, Kind::Digit(0) | Kind::Dash) && !self.split
    }

    pub fn is_unknown(&self) -> bool {
        matches!(self.kind, Kind::Unknown)
    }
}

/// The digits of the number that these atoms start with.
pub(super) fn leading_digits<'a>(atoms: &'a [Atom]) -> impl Iterator<Item = u32> + Clone + 'a {
    let joined = atoms.iter().enumerate().take_while(|(index, atom)| *index == 0 || !atom.stands_apart);
    joined.map_while(|(_, atom)| atom.digit())
}

pub(super) fn number(digits: impl Iterator<Item = u32>) -> u32 {
    digits.fold(0, |number: u32, digit| number.saturating_mul(10).saturating_add(digit))
}

impl<'r> Sheet<'r> {
    pub(super) fn atoms_of(&self, word: &Word) -> &[Atom<'r>] {
        &self.atoms[word.atoms.clone()]
    }

    pub(super) fn site(&self, span: Span) -> Site {
        Source::new("sheet", self.text).site(span)
    }

    pub(super) fn quote(&self, span: &Span) -> String {
        clip(&self.text[span.clone()], 24)
    }

    /// How many words are made of counts and marks, and how many are not.
    pub fn known_and_unknown_words(&self) -> (usize, usize) {
        let unknown =
            self.words.iter().filter(|word| self.atoms_of(word).iter().any(Atom::is_unknown)).count();
        (self.words.len() - unknown, unknown)
    }

    pub fn has_claim(&self) -> bool {
        self.claim.is_some()
    }
}
