//! An `ActiveSupport::TimeWithZone` in ISO 8601, from the times that it holds and its period.

use std::ops::Range;

use magnus::rb_sys::AsRawValue;
use magnus::value::LazyId;
use magnus::{Time, Value};

use super::calls::Calls;
use crate::scalar::{self, Scalar};

static UTC: LazyId = LazyId::new("@utc");
static LOCAL: LazyId = LazyId::new("@time");
static PERIOD: LazyId = LazyId::new("@period");
static OFFSET: LazyId = LazyId::new("@offset");
static SECONDS: LazyId = LazyId::new("@observed_utc_offset");
static ABBREVIATION: LazyId = LazyId::new("@abbreviation");
static FIND_PERIOD: LazyId = LazyId::new("period");
static IS_UTC: LazyId = LazyId::new("utc?");

const DAY: i64 = 86_400;
/// From the year 1000 to the year 9999.
const FOUR_DIGIT_YEARS: Range<i64> = -30_610_224_000..253_402_300_800;

#[derive(Clone, Copy)]
pub struct TimeFormat {
    class: rb_sys::VALUE,
    precision: u32,
}

impl TimeFormat {
    pub fn new(class: Value, precision: Value) -> Option<Self> {
        match Scalar::of(precision)? {
            Scalar::Integer(digits @ 0..=9) => Some(Self {
                class: class.as_raw(),
                precision: digits as u32,
            }),
            _ => None,
        }
    }

    pub fn stamp(self, calls: &mut Calls<'_>, value: Value) -> Option<Stamp> {
        if scalar::class_of(value) != self.class {
            return None;
        }
        // Some versions look the period up on first use.
        let period = calls.variable(value, &PERIOD);
        let period = period.or_else(|| calls.send(value, &FIND_PERIOD))?;
        let zone = calls.variable(period, &OFFSET)?;
        let Scalar::Integer(offset) = Scalar::of(calls.variable(zone, &SECONDS)?)? else {
            return None;
        };
        let name = Scalar::markup(calls.variable(zone, &ABBREVIATION)?)?;
        let is_utc = matches!(name, b"UTC" | b"UCT");
        if offset.abs() >= DAY || (is_utc && offset != 0) {
            return None;
        }

        let (utc, local) = (calls.variable(value, &UTC), calls.variable(value, &LOCAL));
        let (seconds, nanos) = match utc {
            Some(utc) => instant(calls, utc).map(|(seconds, nanos)| (seconds + offset, nanos))?,
            None => instant(calls, local?)?,
        };
        // Where there are both, Rails versions differ on which they print.
        if utc.and(local).is_some() && instant(calls, local?)? != (seconds, nanos) {
            return None;
        }
        let offset = (!is_utc).then_some(offset);
        let fits = FOUR_DIGIT_YEARS.contains(&seconds);
        fits.then(|| Stamp::new(seconds, nanos, self.precision, offset))
    }
}

/// Seconds and nanoseconds. `localtime` changes a Time in place, so even `@utc` may not be in UTC.
fn instant(calls: &mut Calls<'_>, value: Value) -> Option<(i64, i64)> {
    // SAFETY: Ruby sets its class globals before it loads any extension.
    let is_time = scalar::class_of(value) == unsafe { rb_sys::rb_cTime };
    if !is_time || !calls.ask(value, &IS_UTC)? {
        return None;
    }
    let instant = calls.instant(Time::from_value(value)?);
    instant.filter(|(seconds, _)| FOUR_DIGIT_YEARS.contains(seconds))
}

pub struct Stamp {
    bytes: [u8; "2000-01-01T00:00:00.000000000+00:00".len()],
    length: usize,
}

impl Stamp {
    fn new(seconds: i64, nanos: i64, precision: u32, offset: Option<i64>) -> Self {
        let (year, month, day) = civil_date(seconds.div_euclid(DAY));
        let clock = seconds.rem_euclid(DAY);
        let mut stamp = Self {
            bytes: [0; 35],
            length: 0,
        };
        stamp.number(year, 4).mark(b'-').number(month, 2);
        stamp.mark(b'-').number(day, 2).mark(b'T');
        stamp.hours_and_minutes(clock).mark(b':');
        stamp.number(clock % 60, 2);
        if precision > 0 {
            let fraction = nanos / 10_i64.pow(9 - precision);
            stamp.mark(b'.').number(fraction, precision as usize);
        }
        match offset {
            None => stamp.mark(b'Z'),
            Some(offset @ 0..) => stamp.mark(b'+').hours_and_minutes(offset),
            Some(offset) => stamp.mark(b'-').hours_and_minutes(-offset),
        };
        stamp
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    fn mark(&mut self, byte: u8) -> &mut Self {
        self.bytes[self.length] = byte;
        self.length += 1;
        self
    }

    fn number(&mut self, mut number: i64, width: usize) -> &mut Self {
        for digit in self.bytes[self.length..][..width].iter_mut().rev() {
            *digit = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.length += width;
        self
    }

    fn hours_and_minutes(&mut self, seconds: i64) -> &mut Self {
        self.number(seconds / 3600, 2).mark(b':');
        self.number(seconds / 60 % 60, 2)
    }
}

/// Counts from 1 March of the year 0, so that a leap day is the last of its year, in cycles of 400 years.
fn civil_date(days_since_1970: i64) -> (i64, i64, i64) {
    let days = days_since_1970 + 719_468;
    let (cycle, day) = (days / 146_097, days % 146_097);
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day_of_year = day - (365 * year + year / 4 - year / 100);
    let since_march = (5 * day_of_year + 2) / 153;
    let day_of_month = day_of_year - (153 * since_march + 2) / 5 + 1;
    let month = (since_march + 2) % 12 + 1;
    let year = cycle * 400 + year + i64::from(month <= 2);
    (year, month, day_of_month)
}
