; A ferry with room for one vehicle.
(define (domain ferry)
  (:requirements :typing :negative-preconditions :action-costs)
  (:types vehicle port)
  (:predicates (moored ?p - port) (waiting ?v - vehicle ?p - port) (aboard ?v - vehicle) (full))
  (:functions (total-cost) (distance ?from ?to - port))

  (:action sail
    :parameters (?from ?to - port)
    :precondition (and (moored ?from) (not (= ?from ?to)))
    :effect (and (not (moored ?from)) (moored ?to) (increase (total-cost) (distance ?from ?to))))

  (:action board
    :parameters (?v - vehicle ?p - port)
    :precondition (and (moored ?p) (waiting ?v ?p) (not (full)))
    :effect (and (not (waiting ?v ?p)) (aboard ?v) (full) (increase (total-cost) 1)))

  (:action land
    :parameters (?v - vehicle ?p - port)
    :precondition (and (moored ?p) (aboard ?v))
    :effect (and (not (aboard ?v)) (not (full)) (waiting ?v ?p) (increase (total-cost) 1))))
