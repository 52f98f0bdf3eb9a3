package demo

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"tilebot/internal/language"
	"tilebot/internal/testkit/control"
	"tilebot/internal/view/tiles"
)

// widest has the languages with the longest texts and keyboards. Their misses show the letters beyond A to Z.
var widest = map[string]struct {
	misses []string
	file   string
}{
	"de": {[]string{"hände", "grüne", "mütze", "hölle", "küste", "bären"}, "Wort;Bedeutung;Datum\nGemüse;Pflanzen, die man essen kann;14. März 2030\nStraße;Ein Weg für Autos;\nÄpfel;;\nja;;\nKäse;;irgendwann\n"},
	"ru": {[]string{"дождь", "щенок", "война", "щедро", "жажда", "юноша"}, "Слово;Значение;Дата\nёжик;Колючий зверёк;14 марта 2030\nплощадь;Открытое место в городе;\nчайник;;\ncomet;;\nдождь;;когда-нибудь\n"},
}

// speakAll puts the server and everyone's app in a language, and plays as Max.
func (b *tab) speakAll(code string) *language.Language {
	b.t.Helper()
	for _, name := range []string{"Ada", "Ben", "Cleo"} {
		b.setLocale(b.t, name, code)
	}
	b.playAs("Max")
	b.switchLocale(code)
	b.run("/wordle-admin setup language:" + code)
	return languages.First(language.Code(code))
}

func TestScreenshotsOfDailyGamesInTheWidestLanguages(t *testing.T) {
	for code, sample := range widest {
		for drawing, open := range map[string]func(*testing.T, int64) *tab{"letters": visitToLook, "squares": visitWithoutTiles} {
			t.Run(code+"-"+drawing, func(t *testing.T) {
				b := open(t, pictured)
				in, settings := b.speakAll(code), []string{"standard"}
				if b.run("/wordle play"); drawing == "letters" {
					b.awaitTilesOf(t, in)
					settings = append(settings, "contrast", "text")
				}
				for i, tiles := range settings {
					b.playAs(b.people[i].Username)
					b.run("/wordle settings tiles:" + tiles)
					for n, miss := range sample.misses {
						if b.run("/wordle guess " + miss); n == 3 || n == 5 {
							b.keep(1)
						}
						if n == 3 && i == 0 {
							b.shoot(code + "-phone-" + drawing)
						}
					}
				}
				b.show("/wordle help", "/wordle settings", "/wordle stats")
				b.shootKept(code + "-daily-" + drawing)
			})
		}
	}
}

func TestScreenshotsOfAServerInTheWidestLanguages(t *testing.T) {
	for code, sample := range widest {
		t.Run(code, func(t *testing.T) {
			b := visitToLook(t, pictured)
			in := b.speakAll(code)
			b.run("/wordle-admin setup #general")
			b.see("#log", "#general")
			b.show("/wordle-admin setup")
			b.upload(sample.file)
			b.keep(1)
			b.answered(func() { b.clickNth(latest+" .button", 0) })
			b.show("/wordle-admin library")
			b.choose("")
			b.keep(1)
			b.show("/wordle-admin setup language:en", "/memory play huge", "/memory party")
			b.shootKept(code + "-admin")

			b.playAs("Ben")
			for _, miss := range sample.misses {
				b.run("/wordle guess " + miss)
			}
			capitals := regexp.MustCompile(`\p{Lu}{4,}`)
			answer := capitals.FindString(strings.Join(b.texts(latest+" strong"), " "))
			b.awaitTilesOf(t, in)
			b.playAs("Ada")
			b.run("/wordle guess " + sample.misses[0])
			b.show("/wordle guess " + answer)
			b.show("/wordle leaderboard by:today", "/wordle leaderboard")
			b.answered(func() { b.click("#tools button", "Next day") })
			b.keep(1)
			b.show("/wordle coop")
			b.setCrowd(true)
			b.hurry(`/Cleo/.test(document.querySelector(%s).innerText)`, post)
			b.keep(1)
			b.hurryTo(in.Say("button.next_word"))
			b.keep(1)
			b.run("/wordle race")
			b.hurry(`['Ben', 'Cleo', 'Max'].every((name) => document.querySelector(%s).innerText.includes(name))`, post)
			b.keep(1)
			seen := b.as("Ada").Messages()
			race := seen[len(seen)-1]
			b.pressRoute(t, "Ada", race, control.StartRace)
			b.hurry(`/2\/6/.test(document.querySelector(%s).innerText)`, post)
			b.answered(func() { b.pressRoute(t, "Ada", race, control.OpenLane) })
			b.keep(2)
			b.click("#tools button", "Next hour")
			b.see(post, in.Say("button.rematch"))
			b.keep(2)
			b.shootKept(code + "-together")
			b.keys("/wordle ")
			b.shoot(code + "-phone-commands")
		})
	}
}

func TestScreenshotOfTilesBeyondZ(t *testing.T) {
	b := visitToLook(t, pictured)
	for _, code := range []language.Code{"de", "es", "ru"} {
		b.run("/wordle play puzzle:" + string(code) + "5")
		b.awaitTilesOf(t, languages.First(code))
	}
	var ids []string
	for _, letter := range "äöüñйжщд" {
		for _, emoji := range b.discord.Emojis() {
			if strings.HasPrefix(emoji.Name, strings.TrimSuffix(tiles.Tile{Letter: letter}.Name(), "correct")) {
				ids = append(ids, emoji.ID)
			}
		}
	}
	for _, size := range []int{22, 56} {
		evaluate[int](b, `{
			const row = document.createElement('article');
			row.style.cssText = 'display: grid; grid-template-columns: repeat(6, max-content); padding: 8px';
			row.append(...%s.split(' ').map((id) => Object.assign(new Image(%s), {src: '/emojis/' + id})));
			document.querySelector('#log').append(row);
			0;
		}`, strings.Join(ids, " "), strconv.Itoa(size))
		b.until(`[...document.images].every((image) => image.complete)`)
		b.keep(1)
	}
	b.shootKept("tiles-beyond-z")
}
