//! Writes the dates of games as people say them, such as "yesterday" or "2 Dec".

use jiff::{Timestamp, Zoned};

/// Formats the day of `moment` in the time zone of `now`. The year is left out if it is the current one.
pub fn format_day(moment: Timestamp, now: &Zoned) -> String {
    let day = moment.to_zoned(now.time_zone().clone()).date();
    if day == now.date() {
        "today".to_owned()
    } else if now.date().yesterday().is_ok_and(|yesterday| day == yesterday) {
        "yesterday".to_owned()
    } else if day.year() == now.year() {
        day.strftime("%-d %b").to_string()
    } else {
        day.strftime("%-d %b %Y").to_string()
    }
}

/// Works like [`format_day`], and adds the time of day, as in "today 14:02".
pub fn format_day_and_time(moment: Timestamp, now: &Zoned) -> String {
    let time = moment.to_zoned(now.time_zone().clone()).strftime("%H:%M");
    format!("{} {time}", format_day(moment, now))
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;
    use jiff::tz::{self, TimeZone};

    use super::*;

    #[test]
    fn days_are_named_relative_to_today_in_the_local_time_zone() {
        let now = date(2027, 3, 14).at(9, 0, 0, 0).to_zoned(TimeZone::fixed(tz::offset(2))).unwrap();
        let format = |moment: &str| format_day_and_time(moment.parse().unwrap(), &now);
        assert_eq!(format("2027-03-13T22:30:00Z"), "today 00:30");
        assert_eq!(format("2027-03-13T21:30:00Z"), "yesterday 23:30");
        assert_eq!(format("2027-01-02T10:00:00Z"), "2 Jan 12:00");
        assert_eq!(format("2026-12-02T10:00:00Z"), "2 Dec 2026 12:00");
    }
}
