package demo

import "fmt"

// Entries are stalls, named by combining a word of each list: 12 × 10 × 10.
var (
	moods  = []string{"Golden", "Midnight", "Riverside", "Lucky", "Smoky", "Little", "Harbour", "Lantern", "Market", "Garden", "Crispy", "Corner"}
	dishes = []struct{ name, trade string }{
		{"Noodle", "Noodles 面食"}, {"Dumpling", "Dumplings 饺子"}, {"Skewer", "Grill 烧烤"}, {"Tofu", "Vegetarian 素食"},
		{"Curry", "Curries 咖喱"}, {"Pancake", "Pancakes 煎饼"}, {"Taco", "Tacos 塔可"}, {"Hotpot", "Hotpot 火锅"},
		{"Waffle", "Sweets 甜点"}, {"Tea", "Tea 茶饮"},
	}
	places = []string{"House", "Cart", "Kitchen", "Stall", "Truck", "Bar", "Club", "Shack", "Table", "Window"}
)

func candidateSheet() []byte {
	sheet := []byte("name,occupation\n")
	for i := range candidateCount {
		n := i * 131 % candidateCount // a stride with no common factor keeps like names apart
		dish := dishes[n/len(moods)%len(dishes)]
		sheet = fmt.Appendf(sheet, "%s %s %s,%s\n", moods[n%len(moods)], dish.name, places[n/len(moods)/len(dishes)], dish.trade)
	}
	return sheet
}

func plateSheet() []byte {
	sheet := []byte("plate\n")
	for id := 1; id <= plateCount; id++ {
		sheet = fmt.Appendf(sheet, "%s\n", plate(id))
	}
	return sheet
}

// plate is the label of the plate with an id.
func plate(id int) string { return fmt.Sprintf("京A·%05d", id*7919%100_000) }
