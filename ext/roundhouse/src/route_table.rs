//! `Native::RouteTable`: finds the routes that may match a path, in steps that depend on the path and not on the number of routes.
//!
//! It runs the automaton that Rails built for its ordinary routes. The others, such as mounts, are found by their literal prefix.

use std::collections::{BTreeSet, HashMap};

use magnus::{Error, Module, Object, RArray, RModule, Ruby, Value, function, method};

use crate::scalar::Scalar;

pub fn define(ruby: &Ruby, native: RModule) -> Result<(), Error> {
    let class = native.define_class("RouteTable", ruby.class_object())?;
    class.define_singleton_method("new", function!(RouteTable::new, 2))?;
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
        }
    }

    /// The states that accept the path. None if a segment's own regexp must decide.
    fn accepting(ruby: &Ruby, this: &Self, path: Value) -> Option<RArray> {
        let mut rest = ascii(path)?;
        let (mut current, mut next) = (vec![0], Vec::new());
        while !rest.is_empty() && !current.is_empty() {
            let word = rest.iter().take_while(|byte| !b"/.?".contains(byte));
            let word = word.count();
            let (token, after) = rest.split_at(word.max(1));
            for index in current.drain(..) {
                let state = this.states.get(index).filter(|state| !state.has_regexp)?;
                next.extend(state.parameter.filter(|_| word > 0));
                next.extend(state.literals.get(token));
            }
            std::mem::swap(&mut current, &mut next);
            rest = after;
        }
        current.retain(|&index| this.states.get(index).is_some_and(|state| state.accepts));
        Some(ruby.ary_from_vec(current))
    }

    /// The positions of the prefixes that the path starts with.
    fn prefixed(ruby: &Ruby, this: &Self, path: Value) -> Option<RArray> {
        let path = ascii(path)?;
        let lengths = this.prefix_lengths.range(..=path.len());
        let found = lengths.filter_map(|&length| this.prefixes.get(&path[..length]));
        Some(ruby.ary_from_vec(found.flatten().copied().collect()))
    }
}

fn ascii<'a>(path: Value) -> Option<&'a [u8]> {
    match Scalar::of(path)? {
        Scalar::String(bytes) if bytes.is_ascii() => Some(bytes),
        _ => None,
    }
}
