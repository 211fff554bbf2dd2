videos = input()
print(len(videos), len(set(videos)))
print(videos)
