# The stages of the check on islands; islands.pxi has the surveys and floods that they share with the explanations.

cdef int attach_islands(Engine* e, int index) except -1:
    cdef Graph g = graph_of(e, index)
    cdef Islands* s = <Islands*>own_memory(e, index, sizeof(Islands) + g.nodes * (sizeof(Spot) + 2 * sizeof(int)))
    need_stamps(e, g.nodes)
    s.e, s.g, s.clues, s.spots = e, g, g.edge + g.first[g.nodes], <Spot*>(s + 1)
    s.live = <int*>(s.spots + g.nodes)
    s.members = s.live + g.nodes
    unsettle(s)
    return 0


cdef void unsettle(Islands* s) noexcept nogil:
    """Go back to what the clues alone say: an island reaches no further than its size."""
    cdef int node, at, done, count, arc, other, reach
    s.live_count, s.settled_at = s.g.nodes, 0
    for node in range(s.g.nodes):
        s.live[node], s.spots[node].sure_reach = node, 0
    for node in range(s.g.nodes):
        s.members[0], done, count = node, 0, s.clues[node] > 0
        while done < count:
            at = s.members[done]
            reach = (s.spots[at].sure_reach if done else s.clues[node]) - 1
            done += 1
            for arc in range(s.g.first[at], s.g.first[at + 1]):
                other = s.g.far[arc]
                if not s.clues[other] and s.spots[other].sure_reach < reach:
                    s.members[count], s.spots[other].sure_reach = other, reach
                    count += 1


cdef void settle(Islands* s) noexcept nogil:
    """At the root of a search, stop looking at the sea and at full islands."""
    cdef int at, node, kept = 0
    for at in range(s.live_count):
        node = s.live[at]
        s.spots[node].sure_reach = s.spots[node].reach
        if not (is_sea(s, node) or is_land(s, node) and lacking(s, piece_of(s, node)) == 0):
            s.live[kept] = node
            kept += 1
    s.live_count, s.settled_at = kept, s.horizon


cdef void undo_islands(Engine* e, int index, int size) noexcept nogil:
    if size < (<Islands*>e.memory[index]).settled_at:
        unsettle(<Islands*>e.memory[index])


cdef bint strike_clashes(Islands* s, int index, int island) noexcept nogil:
    """Strike each shore that would join this island to another, or overfill it. Gives whether there was one."""
    cdef Engine* e = s.e
    cdef int node = island, arc, shore, way, piece, size, stamp
    cdef bint found = False
    if piece_of(s, island) != island or lacking(s, island) < 0:
        force_with(e, FALSE, index, three(CLASH, island, NOWHERE))
        return True
    for _ in range(s.spots[island].size):
        for arc in range(s.g.first[node], s.g.first[node + 1]):
            shore = s.g.far[arc]
            if is_sea(s, shore) or is_land(s, shore):
                continue
            stamp, size = fresh_stamp(e), 1
            for way in range(s.g.first[shore], s.g.first[shore + 1]):
                if is_land(s, s.g.far[way]):
                    piece = piece_of(s, s.g.far[way])
                    if piece != island and s.clues[piece]:
                        size = ANY_SIZE + 1
                        break
                    size += s.spots[piece].size if e.stamps[piece] != stamp else 0
                    e.stamps[piece] = stamp
            s.spots[shore].placed, s.spots[shore].island = s.survey, island
            if size > s.clues[island]:
                force_with(e, s.g.literals[shore] ^ 1, index, three(CLASH, shore, NOWHERE))
                found = True
        node = s.spots[node].next
    return found


cdef bint take_narrows(Islands* s, int index, int island, int room) noexcept nogil:
    """The queue holds all the island's room. Take each node that cuts off more than it can spare, by low links."""
    cdef Engine* e = s.e
    cdef Spot* spots = s.spots
    cdef int stamp = fresh_stamp(e), count = 1, node, other
    cdef bint found = False
    for other in range(room):
        node = e.queue[other]
        e.stamps[node], spots[node].depth, spots[node].arc, spots[node].cut_off = stamp, 0, s.g.first[node], 1
    node = island
    spots[node].depth = spots[node].low = 1  # here `depth` is the order of visiting
    while node != island or spots[node].arc < s.g.first[node + 1]:
        if spots[node].arc < s.g.first[node + 1]:
            other = s.g.far[spots[node].arc]
            spots[node].arc += 1
            if e.stamps[other] == stamp and spots[other].depth:
                spots[node].low = min(spots[node].low, spots[other].depth)
            elif e.stamps[other] == stamp:
                count += 1
                spots[other].depth, spots[other].low, spots[other].parent, node = count, count, node, other
            continue
        if room - spots[node].cut_off < s.clues[island] and not is_land(s, node):
            force_with(e, s.g.literals[node], index, three(CRAMPED, island, node))
            found = True
        other, node = node, spots[node].parent
        spots[node].low = min(spots[node].low, spots[other].low)
        if spots[other].low >= spots[node].depth:
            spots[node].cut_off += count - spots[other].depth + 1
    e.work += 20 * room
    return found


cdef int make_room(Islands* s, int index, int island) except -1 nogil:
    """Take nodes without which the island would have too little room. Gives whether there was one."""
    cdef Engine* e = s.e
    cdef int size = s.clues[island], plenty = 2 * size + 2, at = 0, node
    cdef int room = find_room(s, island, NOWHERE, plenty, False)
    if room < size:
        force_with(e, FALSE, index, three(CRAMPED, island, NOWHERE))
        return True
    if room < plenty:
        return take_narrows(s, index, island, room)
    while is_land(s, e.queue[at]):  # with so much room, only the nearest way out is worth trying
        at += 1
    node = e.queue[at]
    if find_room(s, island, node, size, False) >= size:
        return False
    force_with(e, s.g.literals[node], index, three(CRAMPED, island, node))
    return True


cdef void spread_reach(Islands* s, int island) noexcept nogil:
    cdef int* queue = s.e.queue
    cdef int size = s.spots[island].size, count = size, done = 0, node = island, arc, other, reach
    for arc in range(size):
        queue[arc], node = node, s.spots[node].next
    while done < count:
        node = queue[done]
        reach = lacking(s, island) if done < size else s.spots[node].reach - 1
        done += 1
        for arc in range(s.g.first[node], s.g.first[node + 1]):
            other = s.g.far[arc]
            if s.spots[other].reach < reach and not is_sea(s, other):
                if not is_land(s, other) if done <= size else island_at(s, other) == NO_ISLAND:
                    queue[count], s.spots[other].reach = other, reach
                    count += 1
    s.e.work += 20 * count


cdef int rescue_stray(Islands* s, int index, int stray) except -1 nogil:
    """Take each node without which no island could reach the stray."""
    cdef int[MOST_TRIED] tried
    cdef int node = find_shore(s, stray, NOWHERE, False), length = 0, at
    if node < 0:
        force_with(s.e, FALSE, index, three(OUT_OF_REACH, stray, NOWHERE))
    while node >= 0:
        if not is_land(s, node):
            tried[length % MOST_TRIED] = node  # a long way keeps the end nearest the stray
            length += 1
        node = s.spots[node].parent
    for at in range(min(length, <int>MOST_TRIED)):
        if find_shore(s, stray, tried[at], False) < 0:
            force_with(s.e, s.g.literals[tried[at]], index, three(OUT_OF_REACH, stray, tried[at]))
    return 0


cdef void take_way_out(Islands* s, int index, int island) noexcept nogil:
    """Take an unfinished island's last shore."""
    cdef int node = island, way = NOWHERE, arc, shore
    for _ in range(s.spots[island].size):
        for arc in range(s.g.first[node], s.g.first[node + 1]):
            shore = s.g.far[arc]
            if shore != way and not is_sea(s, shore) and not is_land(s, shore):
                if way != NOWHERE:
                    return
                way = shore
        node = s.spots[node].next
    force_with(s.e, FALSE if way == NOWHERE else s.g.literals[way], index, three(CRAMPED, island, way))


cdef int check_islands(Engine* e, int index) except -1 nogil:
    cdef Islands* s = begin_survey(e, index, e.head)
    cdef int* islands = e.queue + s.g.nodes
    cdef int at, node, count = 0, step = e.constraints[index].place
    cdef bint found = False
    e.work += 4 * s.live_count
    for at in range(s.live_count):
        node = s.live[at]
        s.spots[node].reach = 0
        if s.clues[node]:
            islands[count] = node
            count += 1
            if not held(e, s.g.literals[node], e.head):
                force_with(e, s.g.literals[node], index, three(IS_CLUE, node, NOWHERE))
                found = True
    for at in range(0 if found else count):
        node = islands[at]
        if step != FINISHED or piece_of(s, node) == node and lacking(s, node) <= 0:
            found |= strike_clashes(s, index, node)
    for at in range(0 if found else count):
        if step in (WAY_OUT, EVERY_STEP) and lacking(s, islands[at]) and s.clues[islands[at]] != ANY_SIZE:
            if step == WAY_OUT:
                take_way_out(s, index, islands[at])
            elif not e.failed:
                found |= make_room(s, index, islands[at])
    if found or step <= WAY_OUT:
        return 0
    for at in range(count):
        if lacking(s, islands[at]):
            spread_reach(s, islands[at])
    cdef int size = e.size
    for at in range(s.live_count):
        node = s.live[at]
        if is_land(s, node):
            if step >= STRAY and piece_of(s, node) == node and not s.clues[node] and not e.failed:
                rescue_stray(s, index, node)
        elif s.spots[node].reach == 0 and not is_sea(s, node):
            force_with(e, s.g.literals[node] ^ 1, index, three(OUT_OF_REACH, node, NOWHERE))
    if e.searching and e.level == 0 and e.head == size == e.size and not e.failed:
        settle(s)
    return 0
