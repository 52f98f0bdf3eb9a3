package wordle_test

import (
	"fmt"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/testkit/control"
	"tilebot/internal/testkit/rig"
)

func archive(user discord.ID, date string, options ...string) *discord.Interaction {
	return rig.Command(user, "wordle archive", append(options, fmt.Sprintf("date=%q", date))...)
}

func TestAPastDateIsPlayedOnceWithTheWordThatOthersHad(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		word := s.WordOn(10)
		rig.SleepUntil(100, 12)
		s.Win(rig.Ann)
		board := s.Want(rig.ToPlayer, archive(rig.Ann, "10 June 2026")).Message
		s.WantSecret(word, s.Fill(rig.Ann, board, "Guess", rig.NeverAnAnswer))
		s.WantText(s.Click(rig.Ann, s.Say(rig.Ann, "wordle play"), "Archive · 10 Jun"), "AAHED")
		won := s.Want(rig.ToPlayer, rig.Guess(rig.Ann, word)).Message
		s.WantText(won, "Archive · 10 Jun 2026", "in 2 guesses")
		s.WantSecret(word, s.Want(rig.ToAll, rig.Press(rig.Ann, s.Labelled(won, "Share"))).Message)

		s.WantText(s.Want(rig.ToPlayer, archive(rig.Ann, "2026-06-10")).Message, "in 2 guesses")
		first := s.Want(rig.ToPlayer, archive(rig.Ann, "yesterday")).Message
		s.Want(rig.ToPlayer, archive(rig.Ann, "14 June"))
		s.WantText(s.Want(rig.ToPlayer, archive(rig.Ann, "#166")).Message, "15 Jun 2026")
		s.WantText(s.Fill(rig.Ann, first, "Guess", rig.NeverAnAnswer), "5 guesses left")
		s.Want(rig.ToPlayer, archive(rig.Ann, "2026-06-16"))
		s.WantText(s.Want(rig.Refusal, archive(rig.Ann, "2026-06-10")).Message, "already played", "2/6")
		s.WantText(s.Say(rig.Ann, "wordle stats"), "Played **1**", "Streak **1**", "**1** played, **1** won")
		s.WantText(s.Say(rig.Ann, "wordle leaderboard", `by="points"`), "user1 · 6 points")
	})
}

func TestADateThatNobodyOpenedHasOneWordForAll(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.WordOn(10)
		rig.SleepUntil(20, 12)
		today := s.WordOn(20)
		s.Want(rig.ToPlayer, archive(rig.Ann, "2026-06-15"))
		s.Want(rig.ToPlayer, archive(rig.Bob, "2026-06-15"))
		if word := s.Player(rig.Ann).Archive.Games[0].Game.Answer; word != s.Player(rig.Bob).Archive.Games[0].Game.Answer || word == today || s.WordOn(20) != today {
			t.Errorf("the words differ, or today's has changed")
		}
	})
}

func TestTheArchiveSaysWhyADateCannotBePlayed(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.WantText(s.Want(rig.Refusal, archive(rig.Ann, "yesterday")).Message, "no past days")
		s.Win(rig.Ann)
		rig.SleepUntil(20, 12)
		for date, cause := range map[string]string{
			"2026-06-09": "began on 10 Jun", "2026-06-10": "got 1/6", "Today": "isn't over", "2027-01-01": "isn't over", "1900-01-01": "", "soon": "soon",
		} {
			s.WantText(s.Want(rig.Refusal, archive(rig.Ann, date)).Message, cause)
		}
		for day := 11; day < 16; day++ {
			s.Fill(rig.Ann, s.Do(archive(rig.Ann, fmt.Sprint("2026-06-", day))).Message, "Guess", rig.NeverAnAnswer)
		}
		s.WantText(s.Want(rig.Refusal, archive(rig.Ann, "2026-06-16")).Message, "5 archive games under way")
	})
}

func TestTheArchiveGivesNoWordThatCanBePlayedForRank(t *testing.T) {
	west, east := `timezone="UTC-11"`, `timezone="UTC+14"`
	for name, before := range map[string]func(*rig.Server){
		"a new player":            func(*rig.Server) {},
		"the board has been open": func(s *rig.Server) { s.Say(rig.Ann, "wordle play") },
		"the next has been open": func(s *rig.Server) {
			s.Say(rig.Ann, "wordle settings", east)
			s.Say(rig.Ann, "wordle play")
		},
	} {
		for _, erases := range []bool{false, true} {
			t.Run(fmt.Sprint(name, erases), func(t *testing.T) {
				rig.InServer(t, func(_ *testing.T, s *rig.Server) {
					word := s.WordOn(10)
					before(s)
					s.Say(rig.Ann, "wordle settings", east)
					s.WantText(s.Fill(rig.Ann, s.Do(archive(rig.Ann, "2026-06-10")).Message, "Guess", word), "You found")
					if erases {
						s.Do(rig.Press(rig.Ann, control.Erase.ID()))
					}
					s.Say(rig.Ann, "wordle settings", west)
					s.WantNoText(s.Say(rig.Ann, "wordle guess", fmt.Sprintf("word=%q", word), `puzzle="en5"`), "You found")
					s.WantText(s.Say(rig.Bob, "wordle leaderboard", `by="today"`), "Nobody has finished")
				})
			})
		}
	}
}

func TestTheArchiveKeepsBackAWordThatIsAlsoTodays(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		const own = `puzzle="server"`
		s.Say(rig.Admin, "wordle-admin add", `words="zebra"`)
		s.Say(rig.Bob, "wordle play", own)
		s.Say(rig.Ann, "wordle play", own)
		rig.SleepUntil(13, 12)
		s.WantText(s.Want(rig.Refusal, archive(rig.Ann, "2026-06-10", own)).Message, "could give away")
		s.Say(rig.Ann, "wordle guess", `word="zebra"`, own)
		s.Want(rig.ToPlayer, archive(rig.Ann, "2026-06-10", own))
	})
}

func TestTheArchiveUsesUpNoWordOfALibrary(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		s.Say(rig.Admin, "wordle-admin setup", `puzzle="server"`)
		s.Say(rig.Admin, "wordle-admin add", `words="zebra tiger horse sheep"`)
		s.Say(rig.Bob, "wordle play")
		rig.SleepUntil(20, 12)
		s.Say(rig.Bob, "wordle play")
		before, err := s.Store.Library(t.Context(), rig.Guild)
		s.Must(err)
		s.WantText(s.Say(rig.Ann, "wordle archive"), "10 days")
		for day := 11; day < 19; day++ {
			s.Do(archive(rig.Ann, fmt.Sprint("2026-06-", day)))
		}
		if after, err := s.Store.Library(t.Context(), rig.Guild); err != nil || after.Revision != before.Revision {
			t.Errorf("the library has become %+v: %v", after, err)
		}
	})
}

func TestTheCalendarShowsResultsAndOffersTheOtherDays(t *testing.T) {
	rig.InServer(t, func(t *testing.T, s *rig.Server) {
		for day := 10; day < 130; day++ {
			if rig.SleepUntil(day, 12); day != 12 && day != 13 {
				s.Win(rig.Ann)
			}
		}
		if len(s.Player(rig.Ann).Dailies[en5].Stats.Recent) > 70 {
			t.Error("no result has been retired")
		}
		sheet := s.Want(rig.ToPlayer, rig.Command(rig.Ann, "wordle archive")).Message
		s.WantText(sheet, "October 2026", "no past days left")
		for range 5 {
			sheet = s.Click(rig.Ann, sheet, "Earlier")
		}
		s.WantText(sheet, "June 2026", "▪️▪️1️⃣1️⃣⬜⬜1️⃣ 8–14", "2 days")
		s.WantText(s.Fill(rig.Ann, s.Pick(rig.Ann, sheet, "12 Jun"), "Guess", rig.NeverAnAnswer), "Archive · 12 Jun")

		s.Say(rig.Ann, "wordle settings", `tiles="text"`)
		s.WantText(s.Click(rig.Ann, sheet, "Earlier"), "11 Jun 2026: won in 1 guess.\n12 Jun 2026: under way.\n13 Jun 2026: still to play.", "no earlier month")
	})
}

// Opening the last date retires an archive result and ten remarks, each by its own change to the history.
func TestNoArchiveResultIsLostWhenDailyGamesRetireWithIt(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		words := []string{s.WordOn(10), s.WordOn(11), s.WordOn(12)}
		rig.SleepUntil(14, 12)
		for i, word := range words {
			s.Fill(rig.Ann, s.Do(archive(rig.Ann, fmt.Sprint(10+i, " June"))).Message, "Guess", word)
		}
		for day := 14; day < 24; day++ {
			rig.SleepUntil(day, 13)
			s.Say(rig.Ann, "wordle guess", `word="aahed"`, `puzzle="en5"`)
		}
		rig.SleepUntil(24, 12)
		s.Want(rig.ToPlayer, archive(rig.Ann, "13 June"))
		s.WantText(s.Want(rig.Refusal, archive(rig.Ann, "10 June")).Message, "already played", "1/6")
	})
}

func TestTheArchiveKeepsBackTodaysWordInAnotherLanguagesLetters(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		const own = `puzzle="server"`
		s.Locale = "en-US"
		s.Say(rig.Admin, "wordle-admin add", `words="müsli"`)
		s.Say(rig.Bob, "wordle play", own)
		if reply := s.Do(rig.Command(rig.Admin, "wordle-admin setup", `language="de"`)); reply.Refused {
			s.Do(rig.Press(rig.Admin, s.Button(reply.Message, control.ChangeLanguage)))
		}
		rig.SleepUntil(13, 12)
		s.WantText(s.Want(rig.Refusal, archive(rig.Ann, "2026-06-10", own)).Message, "could give away")
	})
}

func TestAPastWordKeepsItsMeaningInAnotherLanguagesLetters(t *testing.T) {
	rig.InServer(t, func(_ *testing.T, s *rig.Server) {
		s.Locale = "en-US"
		s.ImportWords("word,date,meaning\nmüsli,2026-06-10,oats\napfel,,\nbirne,,\n")
		for day := 10; day < 22; day++ {
			rig.SleepUntil(day, 12)
			s.Say(rig.Bob, "wordle play")
		}
		if reply := s.Do(rig.Command(rig.Admin, "wordle-admin setup", `language="de"`)); reply.Refused {
			s.Do(rig.Press(rig.Admin, s.Button(reply.Message, control.ChangeLanguage)))
		}
		s.WantText(s.Fill(rig.Ann, s.Do(archive(rig.Ann, "2026-06-10")).Message, "Guess", "müsli"), "You found **MÜSLI**", "oats")
	})
}
