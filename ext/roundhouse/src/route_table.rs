//! `Native::RouteTable`: finds the routes that may match a path, in steps that depend on the path and not on the number of routes.
//!
//! It runs the automaton that Rails built for its ordinary routes. The others, such as mounts, are found by their literal prefix.

use std::collections::{BTreeSet, HashMap};

use magnus::rb_sys::AsRawValue;
use magnus::value::ReprValue;
use magnus::{Error, Module, Object, RArray, RHash, RModule, Ruby, Value, function, method};

use crate::receiver::Receiver;
use crate::scalar::new_string;
use crate::untrusted::{ascii, parse};

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("RouteTable", ruby.class_object())?;
    class.define_singleton_method("new", function!(RouteTable::new, 2))?;
    class.define_singleton_method("read_segments", function!(read_segments, 3))?;
    class.define_method("outcome", method!(RouteTable::outcome, 1))?;
    class.define_method("accepting", method!(RouteTable::accepting, 1))?;
    class.define_method("prefixed", method!(RouteTable::prefixed, 1))
}

type ByText<T> = HashMap<Box<[u8]>, T, foldhash::fast::RandomState>;

/// Where each literal token leads, where any parameter does, whether the state accepts, and whether it has a regexp to try.
type StateRow = (Vec<(String, usize)>, Option<usize>, bool, bool);

struct State {
    literals: ByText<usize>,
    parameter: Option<usize>,
    accepts: bool,
    has_regexp: bool,
}

#[magnus::wrap(class = "Roundhouse::Native::RouteTable", free_immediately)]
struct RouteTable {
    states: Vec<State>,
    prefixes: ByText<Vec<usize>>,
    prefix_lengths: BTreeSet<usize>,
    prefix_count: usize,
}

/// The states that the automaton is in at once. A path that needs more is left to Rails.
struct States {
    slots: [usize; 16],
    count: usize,
}

impl States {
    fn new() -> Self {
        let slots = [0; 16];
        Self { slots, count: 0 }
    }

    fn push(&mut self, state: usize) -> Option<()> {
        *self.slots.get_mut(self.count)? = state;
        self.count += 1;
        Some(())
    }

    fn all(&self) -> &[usize] {
        &self.slots[..self.count]
    }
}

impl RouteTable {
    fn new(rows: Vec<StateRow>, prefixes: Vec<String>) -> Self {
        let state = |(literals, parameter, accepts, has_regexp): StateRow| State {
            literals: literals
                .into_iter()
                .map(|(token, next)| (token.into_bytes().into(), next))
                .collect(),
            parameter,
            accepts,
            has_regexp,
        };
        let mut by_prefix = ByText::<Vec<usize>>::default();
        for (index, prefix) in prefixes.iter().enumerate() {
            let routes = by_prefix.entry(prefix.as_bytes().into()).or_default();
            routes.push(index);
        }
        Self {
            states: rows.into_iter().map(state).collect(),
            prefixes: by_prefix,
            prefix_lengths: prefixes.iter().map(String::len).collect(),
            prefix_count: prefixes.len(),
        }
    }

    /// The states that accept the path. None if a segment's own regexp must decide.
    fn run(&self, path: &[u8]) -> Option<States> {
        parse(|| self.walk(path))
    }

    fn walk(&self, path: &[u8]) -> Option<States> {
        let mut current = States::new();
        current.push(0)?;
        for token in tokens(path) {
            let mut next = States::new();
            for &index in current.all() {
                let state = self.states.get(index).filter(|state| !state.has_regexp)?;
                let parameter = state.parameter.filter(|_| !is_separator(token[0]));
                for target in parameter
                    .into_iter()
                    .chain(state.literals.get(token).copied())
                {
                    next.push(target)?;
                }
            }
            current = next;
        }
        let mut accepting = States::new();
        for &index in current.all() {
            if self.states.get(index)?.accepts {
                accepting.push(index)?;
            }
        }
        Some(accepting)
    }

    fn accepting(ruby: &Ruby, this: &Self, path: Value) -> Option<RArray> {
        Some(ruby.ary_from_vec(this.run(ascii(path)?)?.all().to_vec()))
    }

    /// One number for all paths that have the same accepting states and prefixes. None if those do not fit in one.
    fn outcome(this: Receiver<Self>, path: Value) -> Option<i64> {
        let path = ascii(path)?;
        // The longest prefix decides the others.
        let mut lengths = this.prefix_lengths.range(..=path.len()).rev();
        let longest = lengths.find_map(|&length| this.prefixes.get(&path[..length]));
        let prefix = longest.map_or(0, |positions| positions[0] + 1);
        let base = i64::try_from(this.states.len() + 1).ok()?;
        let states = this
            .run(path)?
            .all()
            .iter()
            .try_fold(0_i64, |number, &state| {
                number.checked_mul(base)?.checked_add(state as i64 + 1)
            })?;
        let shifted = states.checked_mul(this.prefix_count as i64 + 1)?;
        shifted.checked_add(prefix as i64)
    }

    /// The positions of the prefixes that the path starts with.
    fn prefixed(ruby: &Ruby, this: &Self, path: Value) -> Option<RArray> {
        let path = ascii(path)?;
        let lengths = this.prefix_lengths.range(..=path.len());
        let found = lengths.filter_map(|&length| this.prefixes.get(&path[..length]));
        Some(ruby.ary_from_vec(found.flatten().copied().collect()))
    }
}

/// Stores each token of the path under the symbol at its position in `names`, if there is one. None if the path has an escape.
fn read_segments(path: Value, names: RArray, parameters: RHash) -> Option<RHash> {
    let mut copy = [0; 512];
    let path = ascii(path).filter(|path| !path.contains(&b'%'))?;
    let copy = copy.get_mut(..path.len())?;
    copy.copy_from_slice(path);
    for (token, position) in tokens(copy).zip(0..) {
        // SAFETY: a position past the end gives nil, and a symbol is hashed without calling Ruby.
        unsafe {
            let name = rb_sys::rb_ary_entry(names.as_raw(), position);
            if rb_sys::RB_SYMBOL_P(name) {
                let segment = new_string(token, None).as_raw();
                rb_sys::rb_hash_aset(parameters.as_value().as_raw(), name, segment);
            }
        }
    }
    Some(parameters)
}

/// Each separator, and each run of other bytes.
fn tokens(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    path.chunk_by(|&left, &right| !is_separator(left) && !is_separator(right))
}

fn is_separator(byte: u8) -> bool {
    matches!(byte, b'/' | b'.' | b'?')
}
