# Counts a phrase, but not where it overlaps itself.
print(input().count("ab ba"))
