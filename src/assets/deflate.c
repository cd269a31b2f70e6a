// One block in the fixed Huffman code, matching each place against the last that began alike.
#include "assets/deflate.h"

enum {
    HASH_BITS = 12,
    SHORTEST_MATCH = 4,
    /// The format allows one more, but by a code that breaks the pattern of the others.
    LONGEST_MATCH = 257,
    WINDOW = 32768,
    END_OF_BLOCK = 256,
};

typedef struct bit_writer {
    uint8_t *next;
    uint32_t bits, count;
} bit_writer;

static void put_bits(bit_writer *writer, uint32_t value, uint32_t count)
{
    writer->bits |= value << writer->count;
    for (writer->count += count; writer->count >= 8; writer->count -= 8) {
        *writer->next++ = (uint8_t)writer->bits;
        writer->bits >>= 8;
    }
}

/// Huffman codes, unlike other numbers, go highest bit first.
static void put_code(bit_writer *writer, uint32_t code, uint32_t count)
{
    uint32_t reversed = 0;
    for (uint32_t bit = 0; bit < count; bit++) {
        reversed = reversed << 1 | (code >> bit & 1);
    }
    put_bits(writer, reversed, count);
}

/// A byte, the end of the block or a length, by the table in section 3.2.6 of RFC 1951.
static void put_symbol(bit_writer *writer, uint32_t symbol)
{
    if (symbol < 144) {
        put_code(writer, 0x30 + symbol, 8);
    } else if (symbol < 256) {
        put_code(writer, 0x190 + symbol - 144, 9);
    } else if (symbol < 280) {
        put_code(writer, symbol - 256, 7);
    } else {
        put_code(writer, 0xc0 + symbol - 280, 8);
    }
}

/// Lengths and distances are written like floats: a code for the size and leading bits, then the
/// remaining bits as they are.
typedef struct split_number {
    uint32_t code;
    uint32_t rest, rest_bits;
} split_number;

static split_number split(uint32_t number, uint32_t codes_per_doubling)
{
    uint32_t rest_bits = 0;
    while (number >> rest_bits >= 2 * codes_per_doubling) {
        rest_bits++;
    }
    return (split_number){rest_bits * codes_per_doubling + (number >> rest_bits),
                          number & ((1U << rest_bits) - 1), rest_bits};
}

static void put_match(bit_writer *writer, uint32_t length, uint32_t distance)
{
    const split_number how_long = split(length - 3, 4);
    put_symbol(writer, END_OF_BLOCK + 1 + how_long.code);
    put_bits(writer, how_long.rest, how_long.rest_bits);
    const split_number how_far = split(distance - 1, 2);
    put_code(writer, how_far.code, 5);
    put_bits(writer, how_far.rest, how_far.rest_bits);
}

static uint32_t hash_at(const uint8_t *bytes)
{
    const uint32_t word = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    return word * 0x9e3779b1U >> (32 - HASH_BITS);
}

static uint32_t match_length(const uint8_t *earlier, const uint8_t *here, uint32_t available)
{
    uint32_t length = 0;
    while (length < available && length < LONGEST_MATCH && earlier[length] == here[length]) {
        length++;
    }
    return length;
}

static void put_data(bit_writer *writer, const uint8_t *input, uint32_t size)
{
    uint32_t last_seen[1 << HASH_BITS] = {0};
    for (uint32_t at = 0; at < size;) {
        uint32_t distance = 0;
        if (size - at >= SHORTEST_MATCH) {
            uint32_t *last = &last_seen[hash_at(input + at)];
            distance = at - *last <= WINDOW ? at - *last : 0;
            *last = at;
        }
        const uint32_t length =
            distance != 0 ? match_length(input + at - distance, input + at, size - at) : 0;
        if (length >= SHORTEST_MATCH) {
            put_match(writer, length, distance);
            at += length;
        } else {
            put_symbol(writer, input[at++]);
        }
    }
}

static uint32_t adler32(const uint8_t *input, uint32_t size)
{
    const uint32_t modulus = 65521;
    uint32_t low = 1;
    uint32_t high = 0;
    for (uint32_t i = 0; i < size; i++) {
        low += input[i];
        low -= low >= modulus ? modulus : 0;
        high += low;
        high -= high >= modulus ? modulus : 0;
    }
    return high << 16 | low;
}

size_t seam_deflate_bound(uint32_t size)
{
    // Nine bits a byte at worst, and the header, end and checksum.
    return (size_t)size + size / 8 + 16;
}

size_t seam_deflate(const uint8_t *input, uint32_t size, uint8_t *output)
{
    bit_writer writer = {.next = output};
    put_bits(&writer, 0x0178, 16); // Deflate with a window of 32 KiB, and the header's check.
    put_bits(&writer, 3, 3);       // The last block, in the fixed code.
    put_data(&writer, input, size);
    put_symbol(&writer, END_OF_BLOCK);
    put_bits(&writer, 0, (8 - writer.count) % 8);
    const uint32_t checksum = adler32(input, size);
    for (uint32_t byte = 4; byte > 0; byte--) {
        put_bits(&writer, checksum >> 8 * (byte - 1) & 0xff, 8);
    }
    return (size_t)(writer.next - output);
}
