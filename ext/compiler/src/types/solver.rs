//! The fixpoint. A body is evaluated again only when something that it read has grown.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::eval::Evaluator;
use super::hints::Hints;
use super::lattice::Type;
use super::notes::Notes;
use super::program::{BodyId, Owner, Program};
use super::{rendering, signatures};
use crate::Cancellation;

/// A place that types flow into.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub(super) enum Slot<'a> {
    Result(BodyId),
    /// A parameter, or a template's local.
    Input(BodyId, &'a str),
    Variable(Owner, &'a str),
    /// The controller that a template runs for.
    Host(BodyId),
}

#[derive(Default)]
struct Cell {
    value: Option<Type>,
    readers: BTreeSet<BodyId>,
    /// Nothing is seen to flow in, and its readers have been told to assume anything.
    is_open: bool,
}

#[derive(Default)]
pub(super) struct Slots<'a> {
    cells: FxHashMap<Slot<'a>, Cell>,
    stale: BTreeSet<BodyId>,
}

impl<'a> Slots<'a> {
    pub fn read(&mut self, slot: Slot<'a>, reader: BodyId) -> Type {
        let cell = self.cells.entry(slot).or_default();
        cell.readers.insert(reader);
        cell.value.clone().unwrap_or(Type::NEVER)
    }

    /// The join of several, any one of which may be the one that is written.
    pub fn read_any(&mut self, slots: &[Slot<'a>], reader: BodyId, program: &Program<'_>) -> Type {
        let joined = slots.iter().fold(Type::NEVER, |all, &slot| {
            all.join(&self.read(slot, reader), program)
        });
        let is_unseen = joined == Type::NEVER && slots.iter().all(|slot| self.cells[slot].is_open);
        if is_unseen { Type::UNKNOWN } else { joined }
    }

    pub fn flow(&mut self, slot: Slot<'a>, value: &Type, program: &Program<'_>) {
        let cell = self.cells.entry(slot).or_default();
        let joined = cell
            .value
            .as_ref()
            .unwrap_or(&Type::NEVER)
            .join(value, program);
        if joined != Type::NEVER && cell.value.as_ref() != Some(&joined) {
            cell.value = Some(joined);
            self.stale.extend(&cell.readers);
        }
    }

    pub fn get(&self, slot: Slot<'a>) -> Type {
        let value = self.cells.get(&slot).and_then(|cell| cell.value.clone());
        value.unwrap_or(Type::UNKNOWN)
    }

    /// In a fixed order.
    pub fn variables(&self) -> BTreeSet<(Owner, &'a str)> {
        let written = self.cells.iter().filter(|(_, cell)| cell.value.is_some());
        let variable = |(slot, _): (&Slot<'a>, _)| match *slot {
            Slot::Variable(owner, name) => Some((owner, name)),
            _ => None,
        };
        written.filter_map(variable).collect()
    }

    /// Whatever is still empty is filled by code that cannot be seen.
    #[allow(clippy::iter_over_hash_type)] // The order makes no difference to a set.
    fn open_the_rest(&mut self) {
        for cell in self
            .cells
            .values_mut()
            .filter(|cell| cell.value.is_none() && !cell.is_open)
        {
            cell.is_open = true;
            self.stale.extend(&cell.readers);
        }
    }
}

pub(crate) struct Solution {
    /// For each source.
    pub notes: Vec<Notes>,
    pub rbs: String,
    pub iterations: usize,
    pub converged: bool,
}

/// Far past what any app needs. It only keeps a fault in the lattice from hanging a build.
const MOST_ITERATIONS: usize = 10_000;

pub(crate) fn solve(program: &Program<'_>, cancellation: &Cancellation) -> Solution {
    let hints = Hints::new(program);
    let mut slots = Slots::default();
    rendering::seed_hosts(program, &mut slots);
    slots.stale.extend(0..program.bodies.len());

    let mut by_body: Vec<_> = program.bodies.iter().map(|_| Notes::default()).collect();
    let mut iterations = 0;
    while !slots.stale.is_empty() && iterations < MOST_ITERATIONS && !cancellation.is_requested() {
        iterations += 1;
        // One that goes stale further on is reached in this same sweep.
        let mut next = 0;
        while let Some(&body) = slots.stale.range(next..).next() {
            slots.stale.remove(&body);
            by_body[body] = Evaluator::run(program, &hints, &mut slots, body);
            next = body + 1;
        }
        if slots.stale.is_empty() {
            slots.open_the_rest();
        }
    }

    let mut notes: Vec<_> = program.trees.iter().map(|_| Notes::default()).collect();
    for (body, found) in program.bodies.iter().zip(by_body) {
        notes[body.file].append(found);
    }
    Solution {
        notes,
        rbs: signatures::write(program, &hints, &slots),
        iterations,
        converged: slots.stale.is_empty(),
    }
}
