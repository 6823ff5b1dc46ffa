// glTF models, in their rest pose.
#include <stdio.h>
#include <string.h>

#include <assimp/GltfMaterial.h>
#include <assimp/cimport.h>
#include <cglm/mat3.h>
#include <cglm/mat4.h>
#include <cglm/vec3.h>

#include "common/assets/model/gltf_files.h"
#include "common/basics.h"

enum { MAX_NESTING = 256, MAX_FACES_SEEN = 4 * MAX_MODEL_TRIANGLES };

struct gltf_reader {
    struct model_draft *draft;
    const struct aiScene *scene;
    size_t faces_seen; // those without area too
};

static bool read_picture(const struct gltf_reader *reader, const struct aiMaterial *from,
                         struct draft_material *material) {
    struct aiString name;
    if (aiGetMaterialString(from, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) != aiReturn_SUCCESS)
        return true;

    struct aiUVTransform moved;
    if (aiGetMaterialFloatArray(from, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), (float *)&moved,
                                &(unsigned){sizeof moved / sizeof(float)}) == aiReturn_SUCCESS) {
        memcpy(material->uv_scale, &moved.mScaling, sizeof material->uv_scale);
        memcpy(material->uv_offset, &moved.mTranslation, sizeof material->uv_offset);
    }

    // "*3" is the fourth of the pictures in the model's own file.
    size_t inside = name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) : SIZE_MAX;
    struct buffer bytes = {0};
    if (inside < reader->scene->mNumTextures)
        bytes = (struct buffer){.bytes = (uint8_t *)reader->scene->mTextures[inside]->pcData,
                                .size = reader->scene->mTextures[inside]->mWidth};
    uri_decode(name.data);
    return draft_find_picture(reader->draft, name.data, bytes.bytes ? &bytes : NULL,
                              &material->picture);
}

// Materials may share a name, so each is added under one that none has, and named afterwards.
static bool read_material(const struct gltf_reader *reader, const struct aiMaterial *from) {
    int added;
    if (!draft_find_material(reader->draft, "\n", &added))
        return false;

    struct aiString name = {0}, alpha_mode = {0};
    struct aiColor4D colour = {1, 1, 1, 1}, emission = {0};
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    aiGetMaterialString(from, AI_MATKEY_GLTF_ALPHAMODE, &alpha_mode);
    aiGetMaterialColor(from, AI_MATKEY_COLOR_DIFFUSE, &colour);
    aiGetMaterialColor(from, AI_MATKEY_COLOR_EMISSIVE, &emission);

    struct draft_material *material = &DRAFT_ITEMS(material, reader->draft)[added];
    snprintf(material->name, sizeof material->name, "%.*s", DRAFT_NAME_BYTES - 1, name.data);
    replace_controls(material->name, material->name);
    material->is_defined = true;
    material->is_glass = colour.a < 1 && strcmp(alpha_mode.data, "BLEND") == 0;
    material->glows = emission.r + emission.g + emission.b > 0 &&
                      !aiGetMaterialTextureCount(from, aiTextureType_EMISSIVE);
    glm_vec3_copy((vec3){colour.r, colour.g, colour.b}, material->colour);
    glm_vec3_clamp(material->colour, 0, 1);
    return read_picture(reader, from, material);
}

static bool read_corner(const struct aiMesh *mesh, unsigned index, mat4 to_model, mat3 for_normals,
                        struct model_vertex *corner) {
    const struct aiVector3D at = mesh->mVertices[index], none = {0}, middle = {0.5f, 0.5f, 0},
                            normal = mesh->mNormals ? mesh->mNormals[index] : none,
                            uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][index] : middle;
    *corner = (struct model_vertex){.uv = {uv.x, 1 - uv.y}};
    glm_mat4_mulv3(to_model, (vec3){at.x, at.y, at.z}, 1, corner->position);
    glm_mat3_mulv(for_normals, (vec3){normal.x, normal.y, normal.z}, corner->normal);
    return glm_vec3_norm(corner->position) + fabsf(uv.x) + fabsf(uv.y) <= MAX_MODEL_NUMBER;
}

static bool read_mesh(struct gltf_reader *reader, const struct aiMesh *mesh, mat4 to_model) {
    struct model_draft *draft = reader->draft;
    if ((reader->faces_seen += mesh->mNumFaces) > MAX_FACES_SEEN)
        return FAIL(draft->error, "%s: more than %d triangles; simplify the model", draft->path,
                    MAX_MODEL_TRIANGLES);

    mat3 for_normals;
    glm_mat4_pick3t(to_model, for_normals);
    bool mirrored = glm_mat3_det(for_normals) < 0;
    glm_mat3_inv(for_normals, for_normals);
    draft->has_uvs |= mesh->mTextureCoords[0] != NULL;

    for (const struct aiFace *from = mesh->mFaces; from < mesh->mFaces + mesh->mNumFaces; from++) {
        if (from->mNumIndices != 3)
            continue;
        struct face face;
        vec3 colour = {0};
        for (face.corner_count = 0; face.corner_count < 3; face.corner_count++) {
            unsigned index = from->mIndices[mirrored ? 2 - face.corner_count : face.corner_count];
            if (!read_corner(mesh, index, to_model, for_normals, &face.corners[face.corner_count]))
                return FAIL(draft->error, "%s: a vertex is no number, or is beyond %d", draft->path,
                            MAX_MODEL_NUMBER);
            struct aiColor4D tint =
                mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
            glm_vec3_muladds((vec3){tint.r, tint.g, tint.b}, 1.0f / 3, colour);
        }
        if (!draft_add_face(draft, &face, (int)mesh->mMaterialIndex, colour))
            return false;
    }
    return true;
}

static bool read_node(struct gltf_reader *reader, const struct aiNode *node, mat4 parent,
                      int nesting) {
    if (nesting > MAX_NESTING)
        return FAIL(reader->draft->error, "%s: nodes are nested more than %d deep",
                    reader->draft->path, MAX_NESTING);

    mat4 to_model;
    memcpy(to_model, &node->mTransformation, sizeof to_model);
    glm_mat4_transpose(to_model);
    glm_mat4_mul(parent, to_model, to_model);

    bool read = true;
    for (unsigned i = 0; read && i < node->mNumMeshes; i++)
        read = read_mesh(reader, reader->scene->mMeshes[node->mMeshes[i]], to_model);
    for (unsigned i = 0; read && i < node->mNumChildren; i++)
        read = read_node(reader, node->mChildren[i], to_model, nesting + 1);
    return read;
}

bool draft_read_gltf(struct model_draft *draft, const struct buffer *file) {
    struct gltf_reader reader = {draft, gltf_import(draft, file), 0};
    bool read = reader.scene;
    for (unsigned i = 0; read && i < reader.scene->mNumMaterials; i++)
        read = read_material(&reader, reader.scene->mMaterials[i]);

    mat4 about_turn = {{-1}, {0, 1}, {0, 0, -1}, {0, 0, 0, 1}}; // glTF's front is +Z
    read = read && read_node(&reader, reader.scene->mRootNode, about_turn, 0);
    aiReleaseImport(reader.scene);
    return read;
}
