package cldr

// ZoneFacts is what holds for time zones in any locale.
type ZoneFacts struct {
	// Zones is by CLDR's canonical ID, which is the oldest name: Asia/Calcutta.
	Zones map[string]Zone
	// IDs gives the canonical ID for each name, in lower case.
	IDs map[string]string
	// References gives the zone that stands for a metazone, by region. "001" is for all other regions.
	References map[string]map[string]string
}

// A Zone is a time zone, apart from its rules.
type Zone struct {
	// IANA is its name in the time zone database, if that is not its ID.
	IANA   string `json:",omitempty"`
	Region string `json:",omitempty"`
	// Primary says that it goes by its region's name, not its city's.
	Primary bool     `json:",omitempty"`
	Periods []Period `json:",omitempty"`
}

// A Period is when a zone belongs to a metazone, such as Europe_Central, in seconds since 1970.
type Period struct {
	Metazone string
	From, To int64
	// DaylightOffset, in seconds, is given where the database counts winter as the exception.
	DaylightOffset int `json:",omitempty"`
}

// ZoneWords is how a locale names time zones.
type ZoneWords struct {
	HourFormat, GMTFormat, RegionFormat, FallbackFormat string
	// Names has, by zone or metazone, the long generic, standard and daylight names, then the short ones.
	Names map[string][6]string
	// Places has each zone's city, unless its ID spells it, and each region's name.
	Places map[string]string
}

var (
	// Zones has one record, [Global].
	Zones = &Table[ZoneFacts]{Name: "zones"}
	// ZoneNames has a record for each locale.
	ZoneNames = &Table[ZoneWords]{Name: "zonenames"}
)
