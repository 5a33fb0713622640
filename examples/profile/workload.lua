local words = {}
for i = 1, 400000 do
  words[i] = ("%x"):format(i * 2654435761 % 1000003)
end
table.sort(words)

local counts, matches = {}, 0
for _ = 1, 5 do
  for _, word in ipairs(words) do
    counts[word] = (counts[word] or 0) + 1
    matches = matches + select(2, word:gsub("[a-f]%d", "%0"))
  end
end
print(matches)
