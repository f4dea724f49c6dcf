//! The signs that an answer does or does not assert a value, and what each weighs.

use super::candidates::Candidate;

/// A sign that a value is, or is not, what the answer asserts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cue {
    Bold,
    /// It is the first that the answer does not set aside.
    Leads,
    /// The answer opens with it, and with no word that the question lacks.
    Direct,
    /// Its sentence brings in no word that the question lacks.
    Plain,
    /// A word of the question stands with it.
    Asked,
    /// A name from the question stands with it.
    Named,
    /// A word that the question lacks stands with it.
    Foreign,
    /// It is the right value, and half or more of such words stand with it in the tools' results too.
    Supported,
    /// It is given as a result, and the answer had to be worked out.
    Result,
    /// It is called a total or the like, and the answer had to be worked out.
    Total,
    /// It is given as a result, though the answer could be read off.
    Inferred,
    /// "Now", "the correct one", "moved to".
    Current,
    /// It follows "but" after another candidate.
    Overrules,
    /// It follows "actually" after another candidate.
    Corrects,
    /// It was read, and the answer had to be worked out.
    Input,
    /// It was not read, and comes after one that was.
    FollowsInput,
    /// It stands beside "+", "minus" or the like.
    Operand,
    /// It is in brackets or in a block quotation.
    Aside,
    /// It only tells which thing is meant: "the letter of 8 March".
    Attribute,
    /// It is for another time or thing, is only somebody's word, or is there to compare with.
    SetAside,
    /// A later clause says so of it.
    Doubted,
    /// Its clause, or a comment on it, is negative.
    Denied,
    /// "Not X", "X is wrong".
    Rejected,
    /// Its words make another value of it: "half of X", "more than X", X in another currency.
    Altered,
    /// "X or Y".
    Listed,
    /// The rival only has the right value's shape.
    Similar,
    /// The rival is only of the right value's kind.
    Remote,
    /// The rival is a number that measures something else, or nothing.
    OtherUnit,
}

impl Cue {
    /// Fitted to the model-labelled answers in `tests/native/answers`.
    fn weight(self) -> i32 {
        match self {
            Self::Bold => 13,
            Self::Leads => 3,
            Self::Direct => 6,
            Self::Plain => 1,
            Self::Asked => 3,
            Self::Named => 1,
            Self::Foreign => -3,
            Self::Result => 7,
            Self::Total => 8,
            Self::Inferred => 4,
            Self::Current => 3,
            Self::Overrules => 7,
            Self::Corrects => 18,
            Self::Input => -9,
            Self::Operand => -4,
            Self::Aside => -10,
            Self::Attribute => -5,
            Self::SetAside => -8,
            Self::Denied => -7,
            Self::Rejected | Self::Altered => -30,
            Self::Listed => -2,
            Self::Similar => -2,
            Self::Remote => -9,
            Self::OtherUnit => -7,
            Self::Doubted => -6,
            Self::Supported => 4,
            Self::FollowsInput => 1,
        }
    }
}

/// A candidate with its cues.
pub struct ScoredCandidate<'a> {
    pub candidate: &'a Candidate,
    pub cues: Vec<Cue>,
}

impl ScoredCandidate<'_> {
    pub fn weight(&self) -> i32 {
        self.cues.iter().map(|cue| cue.weight()).sum()
    }

    pub fn weight_without_lead(&self) -> i32 {
        self.cues.iter().filter(|cue| **cue != Cue::Leads).map(|cue| cue.weight()).sum()
    }

    /// Whether the answer does not set it aside in any way.
    pub fn stands(&self) -> bool {
        let signs = [Cue::Rejected, Cue::SetAside, Cue::Doubted, Cue::Denied, Cue::Aside, Cue::Attribute];
        !signs.into_iter().any(|cue| self.has(cue))
    }

    /// Whether it is no assertion, even if nothing else is asserted.
    pub fn is_withdrawn(&self) -> bool {
        let is_dismissed = self.has(Cue::SetAside) && (self.has(Cue::Doubted) || self.has(Cue::Denied));
        [Cue::Rejected, Cue::Altered, Cue::Listed].into_iter().any(|cue| self.has(cue))
            || (is_dismissed && !self.has(Cue::Bold))
    }

    /// Adds a cue, unless it is there already.
    pub fn add(&mut self, cue: Cue) {
        if !self.has(cue) {
            self.cues.push(cue);
        }
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.cues.contains(&cue)
    }
}

/// The cues whose conditions hold.
pub fn present<const N: usize>(signs: [(Cue, bool); N]) -> impl Iterator<Item = Cue> {
    signs.into_iter().filter_map(|(cue, is_present)| is_present.then_some(cue))
}
