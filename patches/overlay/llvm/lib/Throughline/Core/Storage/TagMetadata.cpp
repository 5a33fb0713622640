//===- TagMetadata.cpp - Tags as IR metadata ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "TagMetadata.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::carry;

bool carry::isRealCall(const Instruction *I) {
  return isa<CallBase>(I) && !isa<IntrinsicInst>(I);
}

Role carry::roleOf(const Instruction &I) {
  if (isa<ReturnInst>(I))
    return Role::Return;
  return isRealCall(&I) || I.mayReadOrWriteMemory() ? Role::Access
                                                    : Role::Computation;
}

bool carry::isHint(const Instruction &I) {
  auto *Intrinsic = dyn_cast<IntrinsicInst>(&I);
  return Intrinsic && Intrinsic->isAssumeLikeIntrinsic();
}

static bool hasTags(const Instruction &I, const KindTable &Kinds, bool Claims) {
  return I.hasMetadataOtherThanDebugLoc() &&
         any_of(Kinds.attachedTo(I), [&](const auto &Attached) {
           return Attached.first->IsClaim == Claims &&
                  !Attached.first->isReason();
         });
}

bool carry::hasClaims(const Instruction &I, const KindTable &Kinds) {
  return Kinds.hasClaims() && hasTags(I, Kinds, /*Claims=*/true);
}

bool carry::hasPlainTags(const Instruction &I, const KindTable &Kinds) {
  return hasTags(I, Kinds, /*Claims=*/false);
}

static SmallVector<Entering, 4> tagsOn(const Instruction &I,
                                       const KindTable &Kinds,
                                       const Witness *Audit, bool OpensNested) {
  SmallVector<Entering, 4> Tags;
  for (const auto &Attached : Kinds.attachedTo(I)) {
    const KindInfo *Kind = Attached.first;
    auto Add = [&](MDNode *Node, MDNode *Set) {
      Tags.push_back(
          {Kind, Node, Audit ? Audit->originOf(I, Kind->ID, Node, Set) : 0});
    };
    MDNode *Inside = insideObjection(*Attached.second);
    if (isSet(*Attached.second))
      walkMembers(Inside ? Inside : Attached.second,
                  OpensNested || Kind->IsClaim, Add);
    else
      Add(Attached.second, nullptr);
  }
  return Tags;
}

static TagSet setFor(Store &In, const Instruction &I, const KindTable &Kinds,
                     ArrayRef<Entering> Tags) {
  if (Tags.empty() && !Kinds.hasClaims())
    return {};
  Role R = roleOf(I);
  return makeSet(In, Tags, R, Kinds.hasClaims() && R == Role::Access);
}

static TagSet withObjection(TagSet Set, const Instruction &I,
                            const KindTable &Kinds) {
  if (!Kinds.hasClaims() || !Set.getStorage() || votes(Set) ||
      none_of(Kinds.attachedTo(I), [](const auto &Attached) {
        return insideObjection(*Attached.second);
      }))
    return Set;
  SetParts Parts = partsOf(Set);
  Parts.Objects = true;
  return makeSet(bagOf(Set).store(), Parts);
}

/// Most modules carry one plain kind, and most instructions have one tag or
/// none. Nothing if \p I needs the general way.
static std::optional<TagSet> readLoneTag(Store &In, const Instruction &I,
                                         const KindTable &Kinds) {
  if (Kinds.kinds().size() != 1 || Kinds.hasClaims() || Kinds.reasons() ||
      In.Owner.Audit)
    return std::nullopt;
  const KindInfo &Kind = *Kinds.kinds().front();
  MDNode *Node = I.getMetadata(Kind.ID);
  if (!Node)
    return TagSet();
  if (isSet(*Node))
    return std::nullopt;
  return plainSet(In.attach(Kind, Node, 0, In.takePlaces(1)), roleOf(I));
}

TagSet carry::readPackedTags(Store &In, const Instruction &I,
                             const KindTable &Kinds) {
  if (std::optional<TagSet> Lone = readLoneTag(In, I, Kinds))
    return *Lone;
  auto Tags = tagsOn(I, Kinds, In.Owner.Audit.get(), /*OpensNested=*/false);
  return withObjection(setFor(In, I, Kinds, Tags), I, Kinds);
}

Bag TagReader::bagFor(const Instruction &I, const KindInfo &Kind,
                      MDNode &Root) {
  const Witness *Audit = In.Owner.Audit.get();
  auto IsNew = [&](MDNode *Set) {
    return InnerSets.try_emplace({&Kind, Set}).second;
  };
  walkInnerSets(Root, IsNew, [&](MDNode *Set) {
    SmallVector<Bag, 32> Loose;
    Bag All;
    walkMembers(Set, /*OpensNested=*/false, [&](MDNode *Node, MDNode *Around) {
      if (isSet(*Node))
        All = unite(All, InnerSets.lookup({&Kind, Node}));
      else
        Loose.push_back(In.attach(
            Kind, Node, Audit ? Audit->originOf(I, Kind.ID, Node, Around) : 0,
            In.takePlaces(1)));
    });
    InnerSets[{&Kind, Set}] = unite(All, makeList(In, Loose));
  });
  return InnerSets.lookup({&Kind, &Root});
}

TagSet TagReader::read(const Instruction &I) {
  std::optional<TagSet> Lone = readLoneTag(In, I, Kinds);
  return Lone ? *Lone : readAny(I);
}

TagSet TagReader::readAny(const Instruction &I) {
  auto Tags = tagsOn(I, Kinds, In.Owner.Audit.get(), /*OpensNested=*/false);
  if (Kinds.reasons())
    erase_if(Tags, [](const Entering &Tag) { return Tag.Kind->isReason(); });
  // In their order, which gives them their places.
  TagSet All;
  for (ArrayRef Rest(Tags);;) {
    ArrayRef Loose = Rest.take_until([](auto &T) { return isSet(*T.Node); });
    All = unionOf(All, setFor(In, I, Kinds, Loose));
    Rest = Rest.drop_front(Loose.size());
    if (Rest.empty())
      return withObjection(All, I, Kinds);
    const Entering &Set = Rest.consume_front();
    SetParts Inner;
    (roleOf(I) == Role::Computation ? Inner.Work : Inner.Access) =
        bagFor(I, *Set.Kind, *Set.Node);
    All = unionOf(All, makeSet(In, Inner));
  }
}

bool carry::writeTags(Instruction &I, const KindTable &Kinds, TagSet Tags) {
  SmallVector<const Attachment *, 4> All = attachmentsOf(Tags);
  SmallPtrSet<const KindInfo *, 4> Written;
  bool IsPacked = false;
  bool Objects = Kinds.hasClaims() && roleOf(I) == Role::Computation &&
                 partsOf(Tags).Objects;
  for (ArrayRef Rest(All); !Rest.empty();) {
    const KindInfo *Kind = Rest.front()->Kind;
    assert(Kinds.find(Kind->ID) == Kind && "The tags are of another table");
    SmallSetVector<MDNode *, 4> Members;
    while (!Rest.empty() && Rest.front()->Kind == Kind) {
      const Attachment &A = *Rest.consume_front();
      MDNode *Mark = A.Origin ? Kind->Owner->Audit->markOf(A.Origin) : nullptr;
      Members.insert(Mark ? Mark : A.Node);
    }
    MDNode *Node = packedNode(I.getContext(), Members.getArrayRef());
    I.setMetadata(Kind->ID,
                  Objects && !Kind->IsClaim ? asObjection(Node) : Node);
    Written.insert(Kind);
    // Fewer may be given twice, and a pack would hide that they are there.
    IsPacked |= Members.size() > 3 * MostMembers;
  }
  for (auto [Kind, Node] : Kinds.attachedTo(I))
    if (!Written.contains(Kind))
      I.setMetadata(Kind->ID, nullptr);
  return IsPacked;
}

TagSet carry::readTags(const Module &M, ArrayRef<CarriedTag> Tags) {
  std::shared_ptr<const KindTable> Kinds = KindTable::of(M);
  SmallVector<Entering, 4> Members;
  for (const CarriedTag &Tag : Tags) {
    const KindInfo &Kind = Kinds->findOrMake(M, Tag.Kind);
    forEachMember(Tag.Node, [&](MDNode *Member, MDNode *) {
      Members.push_back({&Kind, Member});
    });
  }
  if (Members.empty())
    return {};
  return Context::get(M.getContext())
      .setForReader(Members, Role::Computation, /*Votes=*/false);
}

TagSet TagSet::get(const Module &M, StringRef Kind, MDNode *Node) {
  return readTags(M, CarriedTag{Kind, Node});
}

TagSet TagSet::get(const Instruction &I) {
  std::shared_ptr<const KindTable> Kinds = KindTable::of(*I.getModule());
  if (Kinds->empty())
    return {};
  Context &C = Context::get(I.getContext());
  Role R = roleOf(I);
  return C.setForReader(tagsOn(I, *Kinds, C.Audit.get(), /*OpensNested=*/true),
                        R, Kinds->hasClaims() && R == Role::Access);
}
