//! Counting the effort of joins, so that they stop at a limit and can share their time.

use oneloop::{Limit, Limits};

/// A rival hears of the effort after this many steps each time: a few milliseconds.
const TURN: u64 = 1 << 18;
/// Storing a new tuple takes about as long as this many steps.
const STEPS_A_MATCH: u64 = 64;

/// What joins have done so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) steps: u64,
    pub(crate) matches: u64,
}

/// Other work that takes turns with the joins. `true` calls them off.
pub(crate) type Rival<'a> = &'a mut dyn FnMut(Effort) -> bool;

pub(crate) struct Pace<'a> {
    pub(crate) limits: Limits<'a>,
    pub(crate) effort: Effort,
    rival: Option<Rival<'a>>,
    next_turn: u64,
    is_called_off: bool,
}

impl<'a> Pace<'a> {
    pub(crate) fn new(limits: &Limits<'a>) -> Self {
        Self {
            limits: *limits,
            effort: Effort::default(),
            rival: None,
            next_turn: TURN,
            is_called_off: false,
        }
    }

    pub(crate) fn beside(self, rival: Rival<'a>) -> Self {
        Self { rival: Some(rival), ..self }
    }

    pub(crate) fn count_a_match(&mut self) {
        self.effort.matches += 1;
        self.effort.steps += STEPS_A_MATCH;
    }

    /// Counts a step, and fails if it is to be the last.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Limit> {
        self.effort.steps += 1;
        if self.effort.steps >= self.next_turn && !self.is_called_off {
            self.next_turn = self.effort.steps + TURN;
            self.is_called_off = self.rival.as_mut().is_some_and(|rival| rival(self.effort));
        }
        if self.is_called_off { Err(Limit::Cancelled) } else { super::check(&self.limits) }
    }
}
