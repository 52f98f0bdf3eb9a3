// Package fakediscord is a stand-in for Discord on a loopback port: REST under
// /api/v10 and v9, the gateway, and signed delivery to an HTTP endpoint. It refuses
// what Discord's documentation says Discord refuses, and knows no game rules.
//
// Start a [Server], give a bot its URL and token, and act as a user:
//
//	srv, err := fakediscord.Start(fakediscord.Options{})
//	defer srv.Close()
//	// Run the bot with srv.URL() and srv.Token(), then:
//	err = srv.Gateway().WaitReady(ctx, 1)
//	_, err = srv.WaitCommands(ctx)
//
//	guild := srv.AddGuild(fakediscord.Guild{Name: "Games"})
//	ann := srv.Client(srv.AddUser(fakediscord.User{Username: "ann"}), srv.AddChannel(guild, "general"))
//	answer, err := ann.Command("dice roll", fakediscord.Int("sides", 20)).Wait(ctx)
//	again, _ := answer.Message.Button("Again")
//	answer, err = ann.Press(answer.Message, again.CustomID).Wait(ctx)
//	mistakes := srv.Violations()
//
// # Interactions
//
// A [Client] only mints an [Interaction], with an ID from the server's clock.
// [Interaction.Deliver] sends it, as late and as often as one likes.
// [Interaction.Wait] sends it if nobody has, and returns the bot's [Answer].
// An action that Discord's own client would not allow fails there with
// [ErrNotAllowed]; [Client.Forge] and [Client.Raw] skip those checks.
//
// # Messages
//
// A [Message] is one version of a message and must not be modified.
// [Message.Latest], [Message.Versions] and [Message.WaitUntil] follow it
// through edits, [Client.Messages] lists a channel as one user sees it, and
// [Server.Changed] signals any change. [Server.RestoreMessage] and
// [Server.RestoreEmoji] bring back what an earlier Server had.
//
// # Menus and modals
//
// [Client.Select] picks in a string, user, role or channel select. [Client.Submit]
// sends a [Modal] with typed text, [Picked] values and a [File] for each upload.
// [Client.UserCommand] runs a command from a member's menu.
//
// # Languages
//
// An interaction carries its [User]'s Locale. A command's translations are held to
// the limits of the texts that they translate, and are listed only with
// with_localizations=true. [Command.In] gives what a client shows.
//
// # Threads
//
// [Server.AddThread] makes a public thread, in which the bot needs
// [SendMessagesInThreads] in place of [SendMessages]. It stays open until
// [Server.ArchiveThread] or [Server.LockThread].
//
// # DMs
//
// The channel that the bot opens to a user is [Server.BotDM]. After
// [Server.SetInboxClosed] it still opens, and a post there fails.
//
// # Roles
//
// A guild starts with @everyone, a [Server.BotRole] that lacks [ManageRoles],
// and an owner who is none of the caller's users. [Server.AddRole],
// [Server.SetRole], [Server.SetOwner] and [Server.RemoveMember] change that, and
// [RoleArg] picks a role in a command. The bot may give and take the unmanaged
// roles below its highest once it has [ManageRoles], as after
// [Server.SetBotManagesRoles]. [Server.SetNeeds2FA] takes that away.
// [Pings] says when a mention notifies a role.
//
// # Removal
//
// After [Server.SetBotAbsent] or [Server.SetCommandsOnly], a guild is unknown to the
// bot and missing from its list.
//
// # Time
//
// IDs, timestamps, nonces and the Date header follow a clock that
// [Server.SetTime] and [Server.Advance] move. The deadline for an answer, the
// life of an interaction's token and rate limits run on real time.
//
// # Rate limits
//
// Calls with the bot's token share [Options.GlobalLimit]. A channel takes 5
// edits in 5 s by that token, and 3 in 6 s of messages over an hour old. A
// guild takes 10 role changes in 10 s, and [Options.DMLimit] bounds opening DMs.
//
// # Faults
//
// [Server.SetFaults] delays, fails or drops REST calls, and
// [Server.DeadenLines] silences their connections. A call that is made to fail is
// no violation, and leaves its interaction open. [Gateway] breaks its own
// connections and handshakes. [Server.SetEndpoints] switches to HTTP delivery.
// [Server.Violations] lists the calls that only a faulty bot would make, and
// [Server.Stats] counts all of them.
//
// # Left out
//
// Guild commands, private threads, the routes that manage threads or edit roles,
// Components V2, mentionable selects, radio groups, checkboxes, message commands,
// other routes' limits, gateway compression, and every gateway event but READY,
// RESUMED and INTERACTION_CREATE. A call that needs one of them is refused as a violation.
package fakediscord
