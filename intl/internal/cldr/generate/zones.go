package main

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/cjs/cjs/intl/internal/cldr"
)

// legacyZones are names that ICU accepts beyond CLDR's.
//
//nolint:misspell // these are zones
const legacyZones = `ACT=Australia/Darwin AET=Australia/Sydney AGT=America/Buenos_Aires ART=Africa/Cairo AST=America/Anchorage
	BET=America/Sao_Paulo BST=Asia/Dhaka CAT=Africa/Maputo CNT=America/St_Johns CST=America/Chicago CTT=Asia/Shanghai
	EAT=Africa/Nairobi ECT=Europe/Paris IET=America/Indianapolis IST=Asia/Calcutta JST=Asia/Tokyo MIT=Pacific/Apia
	NET=Asia/Yerevan NST=Pacific/Auckland PLT=Asia/Karachi PNT=America/Phoenix PRT=America/Puerto_Rico
	PST=America/Los_Angeles SST=Pacific/Guadalcanal VST=Asia/Saigon
	Canada/East-Saskatchewan=America/Regina US/Pacific-New=America/Los_Angeles`

var zonesTable = global(cldr.Zones, func(s *source) cldr.ZoneFacts {
	facts := cldr.ZoneFacts{Zones: map[string]cldr.Zone{}, IDs: map[string]string{}, References: map[string]map[string]string{}}
	periods, zonesIn := map[string][]cldr.Period{}, map[string]int{}
	collectPeriods(periods, "", supplemental[json.RawMessage](s, "metaZones", "metaZones", "metazoneInfo", "timezone"))
	for key, text := range read[map[string]json.RawMessage](s, "cldr-bcp47/bcp47/timezone.json", "keyword", "u", "tz") {
		var entry struct {
			Alias  string `json:"_alias"`
			IANA   string `json:"_iana"`
			Region string `json:"_region"`
		}
		if key[0] == '_' || key == "unk" {
			continue
		}
		must(0, json.Unmarshal(text, &entry))
		names := strings.Fields(entry.Alias)
		if len(names) == 0 {
			continue
		}
		zone := cldr.Zone{IANA: entry.IANA, Periods: periods[names[0]]}
		if !strings.HasPrefix(names[0], "Etc/") {
			zone.Region = cmp.Or(entry.Region, strings.ToUpper(key[:2]))
			zonesIn[zone.Region]++
		}
		facts.Zones[names[0]] = zone
		for _, name := range names {
			facts.IDs[strings.ToLower(name)] = names[0]
		}
	}
	for pair := range strings.FieldsSeq(legacyZones) {
		name, id, _ := strings.Cut(pair, "=")
		facts.IDs[strings.ToLower(name)] = id
	}
	primary := supplemental[map[string]string](s, "primaryZones", "primaryZones")
	for id, zone := range facts.Zones {
		zone.Primary = zonesIn[zone.Region] == 1 || primary[zone.Region] == id
		facts.Zones[id] = zone
	}
	for _, entry := range supplemental[[]struct{ MapZone map[string]string }](s, "metaZones", "metaZones", "metazones") {
		metazone := entry.MapZone["_other"]
		if facts.References[metazone] == nil {
			facts.References[metazone] = map[string]string{}
		}
		facts.References[metazone][entry.MapZone["_territory"]] = entry.MapZone["_type"]
	}
	return facts
})

// collectPeriods walks a tree that has a level for each part of a zone's ID.
func collectPeriods(into map[string][]cldr.Period, path string, node json.RawMessage) {
	var children map[string]json.RawMessage
	if json.Unmarshal(node, &children) == nil {
		for name, child := range children {
			collectPeriods(into, path+"/"+name, child)
		}
		return
	}
	var uses []struct{ UsesMetazone map[string]string }
	must(0, json.Unmarshal(node, &uses))
	seconds := func(text string) int64 { return must(time.Parse("2006-01-02 15:04", text)).Unix() }
	for _, use := range uses {
		fields := use.UsesMetazone
		into[path[1:]] = append(into[path[1:]], cldr.Period{
			Metazone:       fields["_mzone"],
			From:           seconds(cmp.Or(fields["_from"], "1970-01-01 00:00")),
			To:             seconds(cmp.Or(fields["_to"], "9999-12-31 23:59")),
			DaylightOffset: must(strconv.Atoi(cmp.Or(fields["_dstOffset"], "0"))) * 3600,
		})
	}
}

var zoneNamesTable = perLocale(cldr.ZoneNames, func(s *source, locale string) cldr.ZoneWords {
	names := localized[struct {
		HourFormat, GMTFormat, RegionFormat, FallbackFormat string
		Zone, Metazone                                      json.RawMessage
	}](s, "dates", locale, "timeZoneNames", "dates", "timeZoneNames")
	words := cldr.ZoneWords{
		HourFormat: names.HourFormat, GMTFormat: names.GMTFormat, RegionFormat: names.RegionFormat, FallbackFormat: names.FallbackFormat,
		Names: map[string][6]string{}, Places: map[string]string{},
	}
	collectZoneWords(&words, "", names.Zone)
	collectZoneWords(&words, "", names.Metazone)
	if locale == "und" { // which names no region
		return words
	}
	for region, name := range localized[map[string]string](s, "localenames", locale, "territories", "localeDisplayNames", "territories") {
		if len(region) == 2 {
			words.Places[region] = name
		}
	}
	return words
})

func collectZoneWords(into *cldr.ZoneWords, path string, node json.RawMessage) {
	var children map[string]json.RawMessage
	if json.Unmarshal(node, &children) != nil {
		return
	}
	for key, child := range children {
		switch key {
		case "exemplarCity":
			var city string
			must(0, json.Unmarshal(child, &city))
			if city != strings.ReplaceAll(path[strings.LastIndexByte(path, '/')+1:], "_", " ") {
				into.Places[path[1:]] = city
			}
		case "long", "short":
			var kinds struct{ Generic, Standard, Daylight string }
			must(0, json.Unmarshal(child, &kinds))
			names := into.Names[path[1:]]
			copy(names[map[string]int{"short": 3}[key]:], []string{kinds.Generic, kinds.Standard, kinds.Daylight})
			into.Names[path[1:]] = names
		default:
			collectZoneWords(into, path+"/"+key, child)
		}
	}
}
