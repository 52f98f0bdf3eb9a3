package commands_test

import (
	"fmt"
	"testing"

	"tilebot/internal/discord"
	"tilebot/internal/view/control"
)

// wordOn waits for noon on a day of June, and returns the five-letter word that a stranger has then.
func (s *server) wordOn(day int) string {
	sleepUntil(day, 12)
	const stranger = 99
	s.say(stranger, "wordle play", `puzzle="en5"`)
	return s.today(stranger).Answer
}

func archive(user discord.ID, date string, options ...string) *discord.Interaction {
	return command(user, "wordle archive", append(options, fmt.Sprintf("date=%q", date))...)
}

func TestAPastDateIsPlayedOnceWithTheWordThatOthersHad(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		word := s.wordOn(10)
		sleepUntil(100, 12)
		s.win(ann)
		board := s.want(toPlayer, archive(ann, "10 June 2026")).Message
		s.wantSecret(word, s.fill(ann, board, "Guess", neverAnAnswer))
		s.wantText(s.click(ann, s.say(ann, "wordle play"), "Archive · 10 Jun"), "AAHED")
		won := s.want(toPlayer, guess(ann, word)).Message
		s.wantText(won, "Archive · 10 Jun 2026", "in 2 guesses")
		s.wantSecret(word, s.want(toAll, press(ann, s.labelled(won, "Share"))).Message)

		s.wantText(s.want(toPlayer, archive(ann, "2026-06-10")).Message, "in 2 guesses")
		first := s.want(toPlayer, archive(ann, "yesterday")).Message
		s.want(toPlayer, archive(ann, "14 June"))
		s.wantText(s.want(toPlayer, archive(ann, "#166")).Message, "15 Jun 2026")
		s.wantText(s.fill(ann, first, "Guess", neverAnAnswer), "5 guesses left")
		s.want(toPlayer, archive(ann, "2026-06-16"))
		s.wantText(s.want(refusal, archive(ann, "2026-06-10")).Message, "already played", "2/6")
		s.wantText(s.say(ann, "wordle stats"), "Played **1**", "Streak **1**", "**1** played, **1** won")
		s.wantText(s.say(ann, "wordle leaderboard", `by="points"`), "user1 · 6 points")
	})
}

func TestADateThatNobodyOpenedHasOneWordForAll(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.wordOn(10)
		sleepUntil(20, 12)
		today := s.wordOn(20)
		s.want(toPlayer, archive(ann, "2026-06-15"))
		s.want(toPlayer, archive(bob, "2026-06-15"))
		if word := s.player(ann).Archive.Games[0].Game.Answer; word != s.player(bob).Archive.Games[0].Game.Answer || word == today || s.wordOn(20) != today {
			t.Errorf("the words differ, or today's has changed")
		}
	})
}

func TestTheArchiveSaysWhyADateCannotBePlayed(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.wantText(s.want(refusal, archive(ann, "yesterday")).Message, "no past days")
		s.win(ann)
		sleepUntil(20, 12)
		for date, cause := range map[string]string{
			"2026-06-09": "began on 10 Jun", "2026-06-10": "got 1/6", "Today": "isn't over", "2027-01-01": "isn't over", "1900-01-01": "", "soon": "soon",
		} {
			s.wantText(s.want(refusal, archive(ann, date)).Message, cause)
		}
		for day := 11; day < 16; day++ {
			s.fill(ann, s.do(archive(ann, fmt.Sprint("2026-06-", day))).Message, "Guess", neverAnAnswer)
		}
		s.wantText(s.want(refusal, archive(ann, "2026-06-16")).Message, "5 archive games under way")
	})
}

func TestTheArchiveGivesNoWordThatCanBePlayedForRank(t *testing.T) {
	west, east := `timezone="UTC-11"`, `timezone="UTC+14"`
	for name, before := range map[string]func(*server){
		"a new player":            func(*server) {},
		"the board has been open": func(s *server) { s.say(ann, "wordle play") },
		"the next has been open": func(s *server) {
			s.say(ann, "wordle settings", east)
			s.say(ann, "wordle play")
		},
	} {
		for _, erases := range []bool{false, true} {
			t.Run(fmt.Sprint(name, erases), func(t *testing.T) {
				inServer(t, func(_ *testing.T, s *server) {
					word := s.wordOn(10)
					before(s)
					s.say(ann, "wordle settings", east)
					s.wantText(s.fill(ann, s.do(archive(ann, "2026-06-10")).Message, "Guess", word), "You found")
					if erases {
						s.do(press(ann, control.Erase.ID()))
					}
					s.say(ann, "wordle settings", west)
					s.wantNoText(s.say(ann, "wordle guess", fmt.Sprintf("word=%q", word), `puzzle="en5"`), "You found")
					s.wantText(s.say(bob, "wordle leaderboard", `by="today"`), "Nobody has finished")
				})
			})
		}
	}
}

func TestTheArchiveKeepsBackAWordThatIsAlsoTodays(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		const own = `puzzle="server"`
		s.say(admin, "wordle-admin add", `words="zebra"`)
		s.say(bob, "wordle play", own)
		s.say(ann, "wordle play", own)
		sleepUntil(13, 12)
		s.wantText(s.want(refusal, archive(ann, "2026-06-10", own)).Message, "could give away")
		s.say(ann, "wordle guess", `word="zebra"`, own)
		s.want(toPlayer, archive(ann, "2026-06-10", own))
	})
}

func TestTheArchiveUsesUpNoWordOfALibrary(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		s.say(admin, "wordle-admin setup", `puzzle="server"`)
		s.say(admin, "wordle-admin add", `words="zebra tiger horse sheep"`)
		s.say(bob, "wordle play")
		sleepUntil(20, 12)
		s.say(bob, "wordle play")
		before, err := s.store.Library(t.Context(), guild)
		s.must(err)
		s.wantText(s.say(ann, "wordle archive"), "10 days")
		for day := 11; day < 19; day++ {
			s.do(archive(ann, fmt.Sprint("2026-06-", day)))
		}
		if after, err := s.store.Library(t.Context(), guild); err != nil || after.Revision != before.Revision {
			t.Errorf("the library has become %+v: %v", after, err)
		}
	})
}

func TestTheCalendarShowsResultsAndOffersTheOtherDays(t *testing.T) {
	inServer(t, func(t *testing.T, s *server) {
		for day := 10; day < 130; day++ {
			if sleepUntil(day, 12); day != 12 && day != 13 {
				s.win(ann)
			}
		}
		if len(s.player(ann).Dailies[en5].Stats.Recent) > 70 {
			t.Error("no result has been retired")
		}
		sheet := s.want(toPlayer, command(ann, "wordle archive")).Message
		s.wantText(sheet, "October 2026", "no past days left")
		for range 5 {
			sheet = s.click(ann, sheet, "Earlier")
		}
		s.wantText(sheet, "June 2026", "▪️▪️1️⃣1️⃣⬜⬜1️⃣ 8–14", "2 days")
		s.wantText(s.fill(ann, s.pick(ann, sheet, "12 Jun"), "Guess", neverAnAnswer), "Archive · 12 Jun")

		s.say(ann, "wordle settings", `tiles="text"`)
		s.wantText(s.click(ann, sheet, "Earlier"), "11 Jun 2026: won in 1 guess.\n12 Jun 2026: under way.\n13 Jun 2026: still to play.", "no earlier month")
	})
}

// Opening the last date retires an archive result and ten remarks, each by its own change to the history.
func TestNoArchiveResultIsLostWhenDailyGamesRetireWithIt(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		words := []string{s.wordOn(10), s.wordOn(11), s.wordOn(12)}
		sleepUntil(14, 12)
		for i, word := range words {
			s.fill(ann, s.do(archive(ann, fmt.Sprint(10+i, " June"))).Message, "Guess", word)
		}
		for day := 14; day < 24; day++ {
			sleepUntil(day, 13)
			s.say(ann, "wordle guess", `word="aahed"`, `puzzle="en5"`)
		}
		sleepUntil(24, 12)
		s.want(toPlayer, archive(ann, "13 June"))
		s.wantText(s.want(refusal, archive(ann, "10 June")).Message, "already played", "1/6")
	})
}

func TestTheArchiveKeepsBackTodaysWordInAnotherLanguagesLetters(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		const own = `puzzle="server"`
		s.locale = "en-US"
		s.say(admin, "wordle-admin add", `words="müsli"`)
		s.say(bob, "wordle play", own)
		if reply := s.do(command(admin, "wordle-admin setup", `language="de"`)); reply.Refused {
			s.do(press(admin, s.button(reply.Message, control.ChangeLanguage)))
		}
		sleepUntil(13, 12)
		s.wantText(s.want(refusal, archive(ann, "2026-06-10", own)).Message, "could give away")
	})
}

func TestAPastWordKeepsItsMeaningInAnotherLanguagesLetters(t *testing.T) {
	inServer(t, func(_ *testing.T, s *server) {
		s.locale = "en-US"
		s.importWords("word,date,meaning\nmüsli,2026-06-10,oats\napfel,,\nbirne,,\n")
		for day := 10; day < 22; day++ {
			sleepUntil(day, 12)
			s.say(bob, "wordle play")
		}
		if reply := s.do(command(admin, "wordle-admin setup", `language="de"`)); reply.Refused {
			s.do(press(admin, s.button(reply.Message, control.ChangeLanguage)))
		}
		s.wantText(s.fill(ann, s.do(archive(ann, "2026-06-10")).Message, "Guess", "müsli"), "You found **MÜSLI**", "oats")
	})
}
