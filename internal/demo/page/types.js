// The JSON that the page exchanges with the demo. Messages and commands have Discord's shape.

/**
 * @typedef {{id: string, username: string}} User
 * @typedef {User & {admin: boolean}} Person
 * @typedef {{line: string, about: string, admin: boolean, needs_file?: boolean}} Suggestion
 * @typedef {{id: string, name: string}} Named A channel or a role.
 * @typedef {string} Place A channel's name, or dm.
 *
 * @typedef {object} Stage
 * @property {Person[]} people
 * @property {Named[]} channels
 * @property {Named[]} roles
 * @property {Suggestion} reminder
 * @property {Suggestion[]} suggestions
 * @property {Suggestion[]} together
 * @property {{locale: string, name: string}[]} languages What a person's Discord app can be set to.
 * @property {boolean} kept
 */

/**
 * @typedef {{name: string, value: string | number}} Choice
 *
 * @typedef {object} Option A command, a subcommand or a parameter.
 * @property {number} type
 * @property {string} name
 * @property {string} description
 * @property {Option[]} [options]
 * @property {Choice[]} [choices]
 * @property {boolean} [required]
 * @property {boolean} [autocomplete]
 * @property {number} [min_value]
 * @property {number} [max_value]
 *
 * @typedef {{path: string, description: string, options: Option[]}} Command One that can be run.
 * @typedef {{name: string, type: number, value: string, data?: string}} Argument A file's data is in base64.
 */

/**
 * @typedef {{id?: string, name: string}} Emoji
 * @typedef {{label: string, value: string, description?: string, emoji?: Emoji, default?: boolean}} Entry One of a menu's.
 *
 * @typedef {object} Component A button, a select, a text input or an upload.
 * @property {number} type
 * @property {string} custom_id
 * @property {number} [style]
 * @property {string} [label]
 * @property {Emoji} [emoji]
 * @property {boolean} [disabled]
 * @property {Entry[]} [options]
 * @property {{id: string}[]} [default_values]
 * @property {number[]} [channel_types]
 * @property {number} [min_values]
 * @property {number} [max_values]
 * @property {string} [placeholder]
 * @property {string} [value]
 * @property {boolean} [required]
 * @property {number} [min_length]
 * @property {number} [max_length]
 *
 * @typedef {{components: Component[]}} Row
 * @typedef {{label: string, description?: string, component: Component}} Label
 * @typedef {{custom_id: string, title: string, components: (Label | {content: string})[]}} Modal
 */

/**
 * @typedef {object} Embed
 * @property {string} [title]
 * @property {string} [description]
 * @property {number} [color]
 * @property {{name: string}} [author]
 * @property {{name: string, value: string}[]} [fields]
 * @property {{text: string}} [footer]
 *
 * @typedef {object} Message
 * @property {string} id
 * @property {number} version
 * @property {User} author
 * @property {string} timestamp
 * @property {number} flags
 * @property {string} content
 * @property {Embed[] | null} embeds
 * @property {Row[] | null} components
 * @property {{id: string, filename: string, size: number}[] | null} attachments
 * @property {string[]} [mention_roles] The IDs of the roles that it pinged.
 * @property {{name?: string, user: User, target_user?: User}} [interaction_metadata]
 */

/**
 * @typedef {object} Update
 * @property {string} now
 * @property {boolean} crowd
 * @property {Record<string, string[]>} roles The IDs of each person's roles, by the person's ID.
 * @property {Record<string, number>} unread Unread posts, by a channel's ID, and for DMs by their person's.
 * @property {string[]} refusing The names of the channels that refuse the bot's posts.
 * @property {string} locale That of the player's Discord app.
 * @property {Option[]} [commands] They come translated, with every message: at first, and after a switch of locale.
 * @property {Entry[]} [member_commands] They come with the commands.
 * @property {string[]} order
 * @property {Message[]} changed
 *
 * @typedef {{now: string, ran_on_to?: 'recap' | 'reminder', reminded: string[]}} ClockReading
 * @typedef {{message: string, version: number, custom_id: string, values?: string[]}} ComponentUse
 * @typedef {{custom_id: string, values: Record<string, string>, picks: Record<string, string[]>, files: Argument[]}} Submission
 * @typedef {{message?: string, modal?: Modal, choices?: Choice[]}} Outcome
 *
 * @typedef {object} Actions What each action sends, and what comes back.
 * @property {[{path: string, args: Argument[]}, Outcome]} command
 * @property {[{path: string, option: string, typed: string}, Outcome]} autocomplete
 * @property {[ComponentUse, Outcome]} component
 * @property {[Submission, Outcome]} modal
 * @property {[{command: string, target: string}, Outcome]} member
 * @property {[{channel: string, on: boolean}, {on: boolean}]} refusal
 * @property {[Record<string, never>, {message: string, pressed: string[], changed: string[]}]} burst
 * @property {[{on: boolean}, {on: boolean}]} crowd
 * @property {[{locale: string}, {locale: string}]} locale
 * @property {[{hours: number, run_on?: boolean}, ClockReading]} clock
 * @property {[Record<string, never>, ClockReading]} months-end
 */

export {};
