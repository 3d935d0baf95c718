package store

var RemakeSearchKeys = remakeSearchKeys
