// Package calendar holds calendar dates and the time zones in which they turn.
package calendar

import "time"

// Date counts days from 1970-01-01. The zero Date stands for none.
type Date int

const secondsPerDay = 24 * 60 * 60

// DateOf returns the date that a wall calendar in zone shows at t.
func DateOf(t time.Time, zone *time.Location) Date {
	_, offset := t.In(zone).Zone()
	return Date((t.Unix() + int64(offset)) / secondsPerDay)
}

// Time returns the start of d in UTC.
func (d Date) Time() time.Time { return time.Unix(int64(d)*secondsPerDay, 0).UTC() }

// String returns d as 2006-01-02.
func (d Date) String() string { return d.Time().Format(time.DateOnly) }

// At returns the moment at which clocks in zone show the hour on d.
func (d Date) At(hour int, zone *time.Location) time.Time {
	year, month, day := d.Time().Date()
	return Later(time.Date(year, month, day, hour, 0, 0, 0, zone), (d - 1).End(zone))
}

// End returns the first moment of the next date in zone.
func (d Date) End(zone *time.Location) time.Time {
	year, month, day := d.Time().Date()
	t := time.Date(year, month, day+1, 0, 0, 0, 0, zone)
	// Where clocks change at midnight, 00:00 happens never or twice, and
	// time.Date may land on either side of the change.
	const step = 15 * time.Minute
	for DateOf(t, zone) <= d {
		t = t.Add(step)
	}
	for DateOf(t.Add(-step), zone) > d {
		t = t.Add(-step)
	}
	return t
}

// EndEverywhere returns the moment at which d is over in the last zone.
func (d Date) EndEverywhere() time.Time { return (d + 1).Time().Add(12 * time.Hour) }

// Later returns the later of two times.
func Later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// Month counts months from January of the year 0.
type Month int

// Month returns the month that holds d.
func (d Date) Month() Month {
	year, month, _ := d.Time().Date()
	return Month(year*12 + int(month) - 1)
}

// Last returns the last date of m.
func (m Month) Last() Date {
	return DateOf(time.Date(int(m)/12, time.Month(int(m)%12+2), 0, 0, 0, 0, 0, time.UTC), time.UTC)
}
