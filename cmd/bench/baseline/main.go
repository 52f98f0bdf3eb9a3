// Command baseline is the bot that tilebot is measured against: stock discordgo,
// with no rules and no store, which answers everything with one 4x4 grid.
package main

import (
	"fmt"
	"log"
	"net/http"
	"net/url"
	"os"

	"github.com/bwmarrin/discordgo"
)

// rerouter sends discordgo's calls to the stand-in.
type rerouter struct {
	origin *url.URL
	next   http.RoundTripper
}

func (r rerouter) RoundTrip(request *http.Request) (*http.Response, error) {
	request.URL.Scheme, request.URL.Host, request.Host = r.origin.Scheme, r.origin.Host, ""
	return r.next.RoundTrip(request)
}

func grid() *discordgo.InteractionResponseData {
	data := &discordgo.InteractionResponseData{Content: "Find the pairs."}
	for _, letter := range "ABCD" {
		var row discordgo.ActionsRow
		for column := range 4 {
			place := fmt.Sprintf("%c%d", letter, column+1)
			row.Components = append(row.Components, discordgo.Button{Style: discordgo.SecondaryButton, Label: place, CustomID: "card:" + place})
		}
		data.Components = append(data.Components, row)
	}
	return data
}

func main() {
	origin, err := url.Parse(os.Getenv("TILEBOT_API_URL"))
	if err != nil || origin.Host == "" {
		log.Fatal("set TILEBOT_API_URL to the stand-in's address")
	}
	session, _ := discordgo.New("Bot " + os.Getenv("DISCORD_TOKEN")) // never fails
	session.Identify.Intents = discordgo.IntentsNone
	// Go's default of two idle connections would have it spend its time dialling.
	session.Client.Transport = rerouter{origin, &http.Transport{MaxIdleConnsPerHost: 512}}
	data := grid()
	session.AddHandler(func(s *discordgo.Session, in *discordgo.InteractionCreate) {
		response := discordgo.InteractionResponse{Type: discordgo.InteractionResponseUpdateMessage, Data: data}
		if in.Type == discordgo.InteractionApplicationCommand {
			response.Type = discordgo.InteractionResponseChannelMessageWithSource
		}
		if err := s.InteractionRespond(in.Interaction, &response); err != nil {
			log.Print("a reply failed")
		}
	})
	if err := session.Open(); err != nil {
		log.Fatal(err)
	}
	fmt.Println("baseline is ready")
	select {}
}
