"""through_ffi.py LIBRARY HOST:PORT LEVEL/X/Z...  prints what libsprawl makes of each chunk.

A process of its own, since a library built with a sanitizer needs that loaded first.
"""
import ctypes as c
import json
import sys


def struct(**fields):
    return type("struct", (c.Structure,), {"_fields_": list(fields.items())})


Options = struct(address=c.c_char_p, memory=c.c_uint64, follow=c.c_bool, repeatable=c.c_bool)
Area = struct(corners=c.c_double * 4, level=c.c_int32)
Change = struct(added=c.POINTER(c.c_void_p), removed=c.POINTER(c.c_void_p),
                added_count=c.c_uint32, removed_count=c.c_uint32)
Info = struct(key=c.c_int32 * 3, buildings=c.c_uint32, origin=c.c_double * 3, min=c.c_float * 3,
              max=c.c_float * 3)
Mesh = struct(vertices=c.POINTER(c.c_float), indices=c.POINTER(c.c_uint16), vertex_count=c.c_uint32,
              index_count=c.c_uint32, material=c.c_uint32, solid=c.c_bool, painted=c.c_bool,
              finish=c.c_int)
Prop = struct(transform=c.c_float * 16, paint=c.c_float * 3, model=c.c_uint32, instance=c.c_uint64,
              lit_lens=c.c_int)
Geometry = struct(meshes=c.POINTER(Mesh), props=c.POINTER(Prop), mesh_count=c.c_uint32,
                  prop_count=c.c_uint32)
NO_SKIRTS = 1


def describe(sprawl, chunk):
    info = Info()
    sprawl.sprawl_get_chunk_info(chunk, c.byref(info))
    pointer = sprawl.sprawl_make_geometry(chunk, NO_SKIRTS)
    geometry = pointer.contents
    print(json.dumps({
        "key": info.key[:], "bounds": list(zip(info.min, info.max)), "buildings": info.buildings,
        "meshes": [{"material": mesh.material, "solid": mesh.solid,
                    "vertices": mesh.vertices[:11 * mesh.vertex_count],
                    "indices": mesh.indices[:mesh.index_count]}
                   for mesh in geometry.meshes[:geometry.mesh_count]],
        "props": [[prop.model, *prop.transform[12:15]]
                  for prop in geometry.props[:geometry.prop_count]]}))
    sprawl.sprawl_free_geometry(pointer)


def main(library, address, *keys):
    sprawl = c.CDLL(library)
    sprawl.sprawl_connect.restype = c.c_void_p
    sprawl.sprawl_poll.restype = c.c_bool
    sprawl.sprawl_make_geometry.restype = c.POINTER(Geometry)
    client = c.c_void_p(sprawl.sprawl_connect(c.byref(Options(address.encode()))))
    for key in keys:
        level, x, z = map(int, key.split("/"))
        corner = (x * 64 << level, z * 64 << level)
        pin = sprawl.sprawl_pin(client, c.byref(Area(corner + corner, level)))
        change = Change()
        while not (sprawl.sprawl_poll(client, c.byref(change)) and change.added_count):
            sprawl.sprawl_wait(client, c.c_double(1))
        describe(sprawl, c.c_void_p(change.added[0]))
        sprawl.sprawl_unpin(client, pin)
    sprawl.sprawl_close(client)


if __name__ == "__main__":
    main(*sys.argv[1:])
