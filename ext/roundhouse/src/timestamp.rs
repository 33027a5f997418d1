//! Timestamps as databases write them, read without Ruby's general parser and its rationals.

use std::ffi::c_int;

use magnus::rb_sys::FromRawValue;
use magnus::{Error, Object, RModule, Value, function};

use crate::scalar::Scalar;

pub fn define(native: RModule) -> Result<(), Error> {
    native.define_singleton_method("utc_time", function!(utc_time, 1))
}

/// The offset by which `rb_time_timespec_new` is asked for UTC.
const UTC: c_int = c_int::MAX - 1;
/// Days from 1 March of year 0 to 1 January 1970.
const DAYS_TO_EPOCH: i64 = 719_468;

/// `Time.new(text, in: "UTC")` for `2024-05-06 07:08:09`, with up to nine decimals.
fn utc_time(text: Value) -> Option<Value> {
    let Scalar::String(bytes) = Scalar::of(text)? else {
        return None;
    };
    let (whole, fraction) = bytes.split_at_checked(19)?;
    let moment = rb_sys::timespec {
        tv_sec: seconds(whole)? as _,
        tv_nsec: nanoseconds(fraction)? as _,
    };
    // SAFETY: Ruby copies the timespec, and raises only for another offset or for seconds that overflow.
    Some(unsafe { Value::from_raw(rb_sys::rb_time_timespec_new(&moment, UTC)) })
}

/// Refuses 30 February, 24:00 and leap seconds, all of which Ruby carries over.
fn seconds(text: &[u8]) -> Option<i64> {
    if [text[4], text[7], text[10], text[13], text[16]] != *b"-- ::" {
        return None;
    }
    let pair = |at: usize| number(&text[at..at + 2]);
    let (year, month, day) = (number(&text[..4])?, pair(5)?, pair(8)?);
    let (hour, minute, second) = (pair(11)?, pair(14)?, pair(17)?);
    let is_date = year > 0 && (1..=days_in(year, month)?).contains(&day);
    (is_date && hour < 24 && minute < 60 && second < 60)
        .then(|| ((days_since_epoch(year, month, day) * 24 + hour) * 60 + minute) * 60 + second)
}

fn nanoseconds(fraction: &[u8]) -> Option<i64> {
    match fraction {
        [] => Some(0),
        [b'.', digits @ ..] if (1..=9).contains(&digits.len()) => {
            Some(number(digits)? * 10_i64.pow(9 - digits.len() as u32))
        }
        _ => None,
    }
}

fn number(digits: &[u8]) -> Option<i64> {
    digits.iter().try_fold(0, |total, digit| {
        digit
            .is_ascii_digit()
            .then(|| total * 10 + i64::from(digit - b'0'))
    })
}

fn days_in(year: i64, month: i64) -> Option<i64> {
    match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => Some(29),
        2 => Some(28),
        4 | 6 | 9 | 11 => Some(30),
        1..=12 => Some(31),
        _ => None,
    }
}

/// Counts years from March, so that a leap day is the last of its year.
fn days_since_epoch(year: i64, month: i64, day: i64) -> i64 {
    let year = year - i64::from(month < 3);
    let before_month = (153 * ((month + 9) % 12) + 2) / 5;
    year * 365 + year / 4 - year / 100 + year / 400 + before_month + day - 1 - DAYS_TO_EPOCH
}
