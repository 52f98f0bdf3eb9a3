package chat

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tilebot/internal/discord"
	"tilebot/internal/game/calendar"
)

func TestEveryZoneLabelNamesItsZone(t *testing.T) {
	places := slices.Concat(calendar.SearchZones(""), calendar.SearchZones("US/Pacific"), calendar.SearchZones("Asia/Ulan_Bator"))
	for hours := -12; hours <= 14; hours++ {
		places = append(places, calendar.SearchZones(fmt.Sprintf("UTC%+d", hours))...)
	}
	checked := 0
	for some := range slices.Chunk(places, discord.MaxChoices) {
		for _, choice := range zoneChoices(some, time.Unix(0, 0)) {
			checked++
			if got, _ := calendar.FindZone(zoneTyped(choice.Name)); got != choice.Value {
				t.Errorf("%q names %q, want %q", choice.Name, got, choice.Value)
			}
		}
	}
	if checked != len(places) || checked < 400 {
		t.Errorf("%d of %d places have a label", checked, len(places))
	}
}
