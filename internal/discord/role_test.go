package discord

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	fd "tilebot/internal/fakediscord"
)

func TestWhichPermissionsModerate(t *testing.T) {
	moderating := []int{1, 2, 3, 4, 5, 7, 13, 17, 19, 22, 23, 24, 27, 28, 29, 30, 33, 34, 40, 41, 51}
	for bit := range 53 {
		if want := slices.Contains(moderating, bit); (Role{Permissions: 1 << bit}).Moderates() != want {
			t.Errorf("bit %d moderates: want %v", bit, want)
		}
	}
}

func TestARoleReadsTheSamePickedOrFetched(t *testing.T) {
	s := newStandIn(t)
	role := s.AddRole(s.guild, fd.Role{Name: "Champion", Position: 4, Permissions: fd.ManageRoles, Managed: true, Mentionable: true})
	want := Role{idOf(role.ID), "Champion", 4, 1 << 28, true, true}
	if got, err := s.client.Role(t.Context(), idOf(s.guild.ID), want.ID); got != want || err != nil {
		t.Errorf("fetched %+v: %v", got, err)
	}

	set := CommandOption{Type: Subcommand, Name: "set", Description: "d", Options: []CommandOption{{Type: RoleOption, Name: "role", Description: "d"}}}
	command := Command{Type: Typed, Name: "prize", Description: "d", Options: []CommandOption{set}, Contexts: []Context{InGuild}, Installs: []Install{GuildInstall}}
	if _, err := s.client.Register(t.Context(), idOf(s.ApplicationID()), []Command{command}); err != nil {
		t.Fatal(err)
	}
	var in Interaction
	picked := s.Client(s.ann, s.AddChannel(s.guild, "general")).Command("prize set", fd.RoleArg("role", role))
	if err := json.Unmarshal(picked.Payload(), &in); err != nil {
		t.Fatal(err)
	}
	if got, given := in.Role("role"); got != want || !given {
		t.Errorf("picked %+v, %v", got, given)
	}
	if got, given := in.Role("other"); given {
		t.Errorf("an option that was left out gives %+v", got)
	}
}

func TestAMessagePingsOnlyItsRole(t *testing.T) {
	s := newStandIn(t)
	channel := s.AddChannel(s.guild, "general")
	one, other := s.AddRole(s.guild, fd.Role{Mentionable: true}), s.AddRole(s.guild, fd.Role{Mentionable: true})
	message := Message{Content: "<@&" + one.ID + "> <@&" + other.ID + "> <@" + s.ann.ID + "> @everyone", PingRole: idOf(one.ID)}
	if err := s.client.Post(t.Context(), idOf(channel.ID), "n", message); err != nil {
		t.Fatal(err)
	}
	if got := s.Messages(channel)[0].Pinged; !slices.Equal(got.Roles, []string{one.ID}) || got.Users != nil || got.Everyone {
		t.Errorf("pinged %+v", got)
	}
}

func TestSettingARoleAndWhyItFails(t *testing.T) {
	s := newStandIn(t)
	role, bob := s.AddRole(s.guild, fd.Role{Name: "Champion"}), s.AddUser(fd.User{Username: "bob"})
	set := func(u fd.User, held bool) error {
		return s.client.SetRole(t.Context(), idOf(s.guild.ID), idOf(u.ID), idOf(role.ID), held)
	}
	if err := set(s.ann, true); !Barred(err) {
		t.Errorf("without Manage Roles: %v", err)
	}
	s.SetBotManagesRoles(s.guild, true)
	for _, held := range []bool{true, true, false, false} {
		if err := set(s.ann, held); err != nil || slices.Contains(s.RolesOf(s.guild, s.ann), role) != held {
			t.Errorf("held is not %v: %v", held, err)
		}
	}
	s.RemoveMember(s.guild, bob)
	if err := set(bob, true); !MemberGone(err) || RoleGone(err) {
		t.Errorf("for one who has left: %v", err)
	}
	s.DeleteRole(s.guild, role)
	if err := set(s.ann, true); !RoleGone(err) || MemberGone(err) {
		t.Errorf("for a deleted role: %v", err)
	}
}

func (s standIn) reach(t *testing.T, role fd.Role) (Reach, error) {
	return s.client.Reach(t.Context(), idOf(s.guild.ID), idOf(s.ann.ID), idOf(role.ID))
}

func TestReach(t *testing.T) {
	give := func(s standIn, u fd.User, r fd.Role) { s.SetRole(s.guild, u, s.AddRole(s.guild, r), true) }
	for name, c := range map[string]struct {
		position int
		arrange  func(standIn, fd.Role)
		want     Reach
	}{
		"a new role":          {1, func(standIn, fd.Role) {}, Reach{BelowBot: true}},
		"with Manage Roles":   {1, func(s standIn, _ fd.Role) { s.SetBotManagesRoles(s.guild, true) }, Reach{BotManagesRoles: true, BelowBot: true}},
		"the owner":           {9, func(s standIn, _ fd.Role) { s.SetOwner(s.guild, s.ann) }, Reach{BelowMember: true}},
		"a higher role":       {2, func(s standIn, _ fd.Role) { give(s, s.ann, fd.Role{Position: 3}) }, Reach{BelowMember: true}},
		"an older equal":      {2, func(s standIn, _ fd.Role) { give(s, s.ann, fd.Role{ID: "99", Position: 2}) }, Reach{BelowMember: true}},
		"a newer equal":       {2, func(s standIn, _ fd.Role) { give(s, s.ann, fd.Role{Position: 2}) }, Reach{}},
		"the role itself":     {2, func(s standIn, r fd.Role) { s.SetRole(s.guild, s.ann, r, true) }, Reach{}},
		"a low administrator": {2, func(s standIn, _ fd.Role) { give(s, s.Bot(), fd.Role{Permissions: fd.Administrator}) }, Reach{BotManagesRoles: true}},
		"everyone manages roles": {2, func(s standIn, _ fd.Role) {
			s.UpdateRole(s.guild, fd.Role{ID: s.guild.ID, Permissions: fd.ManageRoles})
		}, Reach{BotManagesRoles: true}},
	} {
		s := newStandIn(t)
		role := s.AddRole(s.guild, fd.Role{Position: c.position})
		c.arrange(s, role)
		if got, err := s.reach(t, role); got != c.want || err != nil {
			t.Errorf("%s: %+v and %v, want %+v", name, got, err, c.want)
		}
		err := s.client.SetRole(t.Context(), idOf(s.guild.ID), idOf(s.ann.ID), idOf(role.ID), true)
		if (err == nil) != (c.want.BotManagesRoles && c.want.BelowBot) {
			t.Errorf("%s: giving the role ends in %v", name, err)
		}
	}
}

func TestReachSaysWhatIsGone(t *testing.T) {
	leavesMidway := func(s standIn, _ fd.Role) {
		s.SetFaults(func(r fd.Request) (fault fd.Fault) {
			if strings.HasSuffix(r.Path, "/members/"+s.Bot().ID) {
				fault.Code = fd.CodeUnknownMember
			}
			return fault
		})
	}
	for name, c := range map[string]struct {
		remove func(standIn, fd.Role)
		says   func(error) bool
	}{
		"the role":        {func(s standIn, r fd.Role) { s.DeleteRole(s.guild, r) }, RoleGone},
		"the member":      {func(s standIn, _ fd.Role) { s.RemoveMember(s.guild, s.ann) }, MemberGone},
		"the bot":         {func(s standIn, _ fd.Role) { s.SetBotAbsent(s.guild, true) }, Barred},
		"the bot, midway": {leavesMidway, Barred},
	} {
		s := newStandIn(t)
		role := s.AddRole(s.guild, fd.Role{})
		c.remove(s, role)
		if _, err := s.reach(t, role); !c.says(err) {
			t.Errorf("without %s: %v", name, err)
		}
	}
}
