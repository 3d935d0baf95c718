package demo

import (
	"strings"
	"sync/atomic"
)

var phrases = []string{
	"Just voted for {stall}, and the projector moved before I looked up.",
	"有人也在盯着 {plate} 吗？手慢就没了。",
	"The queue at {stall} goes round the corner. Worth it.",
	"Trying for {plate}. Wish me quick thumbs.",
	"刚给 {stall} 投了一票，大屏幕马上就动了。",
	"How is {stall} not in the top three?",
	"Is {plate} lucky? Asking before I grab it.",
	"{stall} 的分量真足，两个人都没吃完。",
	"Ten votes each, and three of mine go to {stall}.",
	"Two minutes to confirm a plate is plenty, unless you start wondering about {plate}.",
	"{plate} 挺好记的，谁抢到了说一声 🎉",
	"Came for the music, stayed for {stall}.",
	"Has anyone tried {stall}? I have one vote left.",
	"排行榜又变了，{stall} 加油！",
	"If you are holding {plate} and having doubts, I am right here.",
	"Second helping at {stall}. For research.",
	"本来想要 {plate}，最后还是随机来了一个。",
	"Our whole table agrees on {stall}, which never happens.",
	"{plate} would look good on my bicycle 🚲",
	"跟着香味走到了 {stall}，这一票给定了。",
	"Bring napkins to {stall}. Trust me.",
	"Searched for 888 and somehow fell for {plate}.",
	"{stall} 快卖完了，想吃的抓紧。",
}

// remarks is what the crowd says. All authors take their turns from it, so none echoes another.
type remarks struct{ said atomic.Int64 }

func (r *remarks) next() string {
	turn := int(r.said.Add(1) - 1)
	name, _ := stall(turn % candidateCount)
	subjects := strings.NewReplacer("{stall}", name, "{plate}", plate(1+turn%plateCount))
	return subjects.Replace(phrases[turn%len(phrases)])
}
